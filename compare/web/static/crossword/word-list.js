// The word list: a shipped one or the user's file, and the words of that file that are left out.

import { element, figure } from "../dom.js";
import { inBase64, KeptFile } from "../files.js";
import { Refusal } from "../server.js";

export const OWN_LIST = "";

const byReason = (verb, entries) =>
  Array.from(
    Map.groupBy(entries, ({ reason }) => reason),
    ([reason, group]) => {
      const texts = group.map(({ text }) => `“${text}”`).join(", ");
      const heading = element("b", {}, `${verb}, ${figure(group.length)} ${reason}: `);
      return element("li", {}, heading, texts);
    },
  );

const NOTHING_TO_SAY = { left_out: [], doubts: [], notes: [] };

export class WordList {
  #examined = NOTHING_TO_SAY;
  #unplaced = [];

  /** `onChange` is called when the user chooses other words. */
  constructor(panel, largest, onChange) {
    Object.assign(this, { panel, largest });
    this.box = panel.root.querySelector(".left-out");
    const changed = () => {
      this.examine();
      onChange();
    };
    this.upload = new KeptFile(panel, "upload", largest, changed);
    for (const name of ["words", "encoding", "language"]) panel.on(name, "change", changed);
  }

  get own() {
    return this.panel.field("words").value === OWN_LIST;
  }

  /** The one that the user has named for their own list, if any. */
  get language() {
    return (this.own && this.panel.field("language").value) || undefined;
  }

  /** Tells one choice of words from another. */
  get identity() {
    const [file] = this.panel.field("upload").files;
    const reading = [this.panel.field("encoding").value, this.language];
    return this.own ? [file?.name, file?.size, file?.lastModified, ...reading].join(" ") : "";
  }

  get leftOut() {
    return this.#examined.left_out.length + this.#unplaced.length;
  }

  /** What a request needs. With `optional`, nothing if a file is still to be chosen. */
  async fields(optional = false) {
    const { panel } = this;
    if (!this.own) return { words: panel.field("words").value };
    const file = await this.upload.file;
    if (!file && optional) return {};
    if (!file) throw new Refusal("choose a file of words", "upload");
    const upload = await inBase64(file, this.largest, "upload");
    const encoding = panel.field("encoding").value;
    return { upload, filename: file.name, encoding, language: this.language };
  }

  /** Read the user's file, if one is chosen, to learn what it leaves out. */
  examine() {
    const { panel } = this;
    panel.root.querySelector(".own-list").hidden = !this.own;
    panel.reset();
    this.#examined = NOTHING_TO_SAY;
    this.#draw();
    panel.check("list", async (ask) => {
      const fields = await this.fields(true);
      if (!fields.filename) return;
      this.#examined = await ask("examine", fields);
      this.#draw();
    });
  }

  /** The words that a free-form layout has no room for. */
  showUnplaced(words) {
    this.#unplaced = words.map((text) => ({ text, reason: "with no room in the grid" }));
    this.#draw();
  }

  #draw() {
    const { left_out, doubts, notes } = this.#examined;
    const lines = [
      ...notes.map((note) => element("li", {}, note)),
      ...byReason("Left out", [...left_out, ...this.#unplaced]),
      ...byReason("Check", doubts),
    ];
    this.box.replaceChildren(...lines);
    this.box.hidden = !lines.length;
  }
}
