// Files that the user chooses or saves. They travel inside JSON, as base64.

import { element } from "./dom.js";
import { Refusal } from "./server.js";
import { recallFile, storeFile } from "./storage.js";

/** A file field that holds a copy: a browser will not read a file again once it has changed. */
export class KeptFile {
  /** `onChange` is called when the user chooses one. One over `largest` bytes is not copied. */
  constructor(panel, name, largest, onChange) {
    const [field, key] = [panel.field(name), `${panel.puzzle}/${name}`];
    const put = (file) => {
      const transfer = new DataTransfer();
      if (file) transfer.items.add(file);
      field.files = transfer.files;
      return file;
    };
    const keep = async (file) => {
      const content = file.size <= largest && (await file.arrayBuffer().catch(() => null));
      const copy = content ? new File([content], file.name, file) : file;
      await storeFile(key, copy);
      return put(copy);
    };
    /** A promise of the file, if there is one. */
    this.file = recallFile(key).then((file) => field.files[0] ?? put(file));
    field.addEventListener("change", () => {
      const [chosen] = field.files;
      // Some browsers empty the field when its dialog is cancelled.
      this.file = this.file.then((earlier) => (chosen ? keep(chosen) : put(earlier)));
      if (chosen) onChange();
    });
  }
}

/** `field` is the one to blame if the file is larger than `largest` bytes, or cannot be read. */
export function inBase64(file, largest, field) {
  return new Promise((resolve, reject) => {
    const refuse = (cause) => reject(new Refusal(cause, field));
    if (file.size > largest) return refuse(`a file may have at most ${largest / 2 ** 20} MB`);
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => refuse("that file has changed or gone; choose it again");
    reader.readAsDataURL(file);
  });
}

export function save(name, base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
