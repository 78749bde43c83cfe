// Files travel inside JSON, as base64.

import { element } from "./dom.js";
import { Refusal } from "./server.js";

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
