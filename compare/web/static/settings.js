// Fields that outlast a reload: those marked `data-keep`, files, and text that is not yet loaded.

import { recall, recallFile, store, storeFile } from "./storage.js";

const valueName = (field) => (field.type === "checkbox" ? "checked" : "value");

/** Call it once the selects have their options. */
export function keepSettings({ root, puzzle }) {
  const key = `${puzzle}/settings`;
  const fields = [...root.querySelectorAll("[data-keep]")];
  const saved = recall(key) ?? {};
  for (const field of fields.filter(({ name }) => name in saved)) {
    field[valueName(field)] = saved[field.name];
  }
  const save = () =>
    store(key, Object.fromEntries(fields.map((field) => [field.name, field[valueName(field)]])));
  root.addEventListener("input", save);
  addEventListener("pagehide", save);
}

/** Resolves once the field has its earlier file back, if there was one. */
export async function keepFile(panel, name) {
  const [field, key] = [panel.field(name), `${panel.puzzle}/${name}`];
  field.addEventListener("change", () => storeFile(key, field.files[0]));
  const file = await recallFile(key);
  if (!file || field.files.length) return;
  const transfer = new DataTransfer();
  transfer.items.add(file);
  field.files = transfer.files;
}

/** A box for a puzzle as text. It is `unread` while it, and not the board, was entered last. */
export class TextBox {
  #key;
  #unread;

  constructor(panel, name) {
    this.field = panel.field(name);
    this.#key = `${panel.puzzle}/unread`;
    this.#unread = recall(this.#key);
    this.field.addEventListener("input", () => {
      panel.reset();
      this.unread = true;
    });
  }

  get unread() {
    return Boolean(this.#unread && this.field.value.trim());
  }

  set unread(unread) {
    this.#unread = unread;
    store(this.#key, unread);
  }
}
