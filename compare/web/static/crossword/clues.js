// The clues beside the grid, each in a box to edit.

import { element, figure, setValue } from "../dom.js";
import { EMPTY, nameOf } from "./work.js";

export class ClueList {
  #rows = new Map();
  #current = null;

  /** The owner has chose(entry), and wrote(entry, text). */
  constructor(root, owner) {
    this.owner = owner;
    this.list = root.querySelector(".clue-list");
    this.tally = root.querySelector(".tally");
    this.nextMissing = root.querySelector("[name=missing]");
    this.nextMissing.addEventListener("click", () => this.#focusMissing());
  }

  show(entries) {
    const keys = entries.map(({ key }) => key);
    if (keys.join() !== [...this.#rows.keys()].join()) this.#build(entries);
    for (const entry of entries) this.#fill(this.#rows.get(entry.key), entry);
    const missing = this.list.querySelectorAll(".missing").length;
    const clued = entries.filter(({ text }) => text.trim()).length;
    const tally = `${figure(clued)} of ${figure(entries.length)}`;
    this.tally.textContent = missing ? `${tally}, ${figure(missing)} missing` : tally;
    this.tally.dataset.tone = missing ? "unsure" : "";
    this.nextMissing.hidden = !missing;
  }

  /** Mark a slot's clue, and scroll the list to it. The page stays where it is. */
  follow(slot) {
    const item = this.#rows.get(slot?.key)?.item;
    if (item === this.#current) return;
    this.#current?.removeAttribute("aria-current");
    this.#current = item;
    if (!item) return;
    item.ariaCurrent = "true";
    const { list } = this;
    const least = item.offsetTop + item.offsetHeight - list.clientHeight;
    list.scrollTop = Math.min(Math.max(list.scrollTop, least), item.offsetTop);
  }

  #build(entries) {
    this.#rows = new Map(entries.map(({ key }) => [key, this.#row()]));
    const parts = ["Across", "Down"].flatMap((heading) => {
      const own = entries.filter(({ across }) => across === (heading === "Across"));
      const items = own.map(({ key }) => this.#rows.get(key).item);
      return own.length ? [element("h3", {}, heading), element("ol", {}, ...items)] : [];
    });
    this.list.replaceChildren(...parts);
  }

  #row() {
    const [number, word] = [element("b"), element("span", { className: "answer" })];
    const box = element("textarea", { rows: 1 });
    const row = { item: element("li", {}, number, word, box), number, word, box };
    box.addEventListener("focus", () => this.owner.chose(row.entry));
    box.addEventListener("input", () => this.owner.wrote(row.entry, box.value));
    box.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      const boxes = [...this.list.querySelectorAll("textarea")];
      boxes[boxes.indexOf(box) + 1]?.focus();
    });
    return row;
  }

  #fill(row, entry) {
    const missing = entry.whole && !entry.text.trim();
    row.entry = entry;
    row.number.textContent = entry.number;
    const lengths = entry.lengths ?? entry.indexes.length;
    row.word.textContent = `${entry.word.replaceAll(EMPTY, "·")} (${lengths})`;
    row.box.ariaLabel = `Clue for ${nameOf(entry)}`;
    row.box.placeholder = missing ? "Missing: write a clue" : "";
    row.item.classList.toggle("missing", missing);
    setValue(row.box, entry.text);
  }

  #focusMissing() {
    const missing = [...this.list.querySelectorAll(".missing")];
    const later = (item) =>
      this.#current?.compareDocumentPosition(item) & Node.DOCUMENT_POSITION_FOLLOWING;
    (missing.find(later) ?? missing[0]).querySelector("textarea").focus();
  }
}
