// The crossword's grid: drawing it, and what clicks and keys do there. None of them loses a letter
// or a block by the way.

import { Grid } from "../grid.js";
import { BLOCK, EMPTY, isLetter, shown, slotsOf } from "./work.js";

/** Capitals as a grid holds them: Greek ones lose their accents, while Ñ, Й and Ä keep theirs. */
const fold = (text, language) =>
  text
    .normalize("NFD")
    .replace(/(?<=[\u0370-\u03ff])[\u0300-\u036f]+/g, "")
    .toLocaleUpperCase(language ?? "en")
    .normalize("NFC");

export class Editor {
  /** Whether the letter under the cursor was just typed, and is the last that its slot can take. */
  #atEnd = false;
  #slots = [];

  /** `onMove(slot)` is called when the cursor enters a slot, or with undefined outside any. */
  constructor(panel, state, words, onMove) {
    Object.assign(this, { panel, state, words, onMove });
    this.grid = new Grid(panel.root.querySelector(".grid"), this);
    const tools = panel.root.querySelector(".segments");
    tools.addEventListener("change", ({ target }) => this.use(target.value));
  }

  get tool() {
    return this.state.work.tool;
  }

  /** The slot under the cursor, in the direction of typing if there is one that way. */
  get slot() {
    const through = this.#slots.filter(({ indexes }) => indexes.includes(this.grid.at));
    return through.find(({ across }) => across === (this.tool !== "down")) ?? through[0];
  }

  use(tool) {
    this.state.amend({ tool });
    this.moved();
  }

  goTo({ indexes, across }) {
    this.grid.select(indexes[0]);
    this.use(across ? "across" : "down");
  }

  show(work, changed) {
    const { grid } = this;
    const rows = work.cells.length / work.columns;
    this.#slots = slotsOf(work);
    if (rows !== grid.rows || work.columns !== grid.columns) grid.build(rows, work.columns);
    this.panel.root.querySelector(`[name=tool][value=${work.tool}]`).checked = true;
    // A phone's keyboard should not open at every block.
    for (const input of grid.inputs) input.inputMode = work.tool === "blocks" ? "none" : "text";
    if (changed) this.draw();
    this.#atEnd &&= !changed;
  }

  /** `letters` are for the empty cells, by their index. */
  draw(letters = shown(this.state.work)) {
    const { cells, extras } = this.state.work;
    const numbers = new Map(this.#slots.map(({ indexes, number }) => [indexes[0], number]));
    this.grid.paint((index) => {
      const [cell, number] = [cells[index], numbers.get(index)];
      if (cell === BLOCK) return { kind: "block" };
      if (cell !== EMPTY) return { number, text: cell, kind: "given" };
      const found = letters[index] ?? EMPTY;
      return isLetter(found) ? { number, text: found, kind: "found" } : { number };
    });
    this.grid.mark(extras.circles, "circled");
    this.#highlight();
  }

  moved() {
    this.#atEnd = false;
    this.#highlight();
  }

  click() {
    this.moved();
    if (this.tool !== "blocks") return;
    const cells = [...this.state.work.cells];
    // A click on a kept letter only puts the cursor there.
    if (!this.#toggle(cells)) this.state.edit({ cells });
  }

  enter() {
    this.use(this.tool === "down" ? "across" : "down");
  }

  type(text) {
    const cells = [...this.state.work.cells];
    const run = `typing ${this.slot?.key}`;
    let refusal;
    for (const key of fold(text, this.words.language)) {
      if (key === " " || key === BLOCK) refusal ??= this.#toggle(cells);
      else if (key === EMPTY || /\p{Lu}|\p{Lo}/u.test(key)) refusal ??= this.#write(cells, key);
    }
    const atEnd = this.#atEnd;
    this.state.edit({ cells }, run);
    this.#atEnd = atEnd;
    this.draw();
    if (refusal) this.panel.status.say(refusal, "unsure");
  }

  erase(backwards) {
    const { work } = this.state;
    if (backwards && !isLetter(shown(work)[this.grid.at])) this.#step(work.cells, -1);
    const { at } = this.grid;
    this.#atEnd = false;
    if (backwards && work.cells[at] === BLOCK) return;
    this.state.edit({ cells: work.cells.with(at, EMPTY), fill: work.fill.with(at, EMPTY) });
  }

  /** Returns why not, if it is refused. */
  #toggle(cells) {
    const { at } = this.grid;
    if (isLetter(cells[at])) return "A block cannot cover a kept letter. Erase that first.";
    cells[at] = cells[at] === BLOCK ? EMPTY : BLOCK;
  }

  /** Returns why not, if it is refused. */
  #write(cells, letter) {
    const { grid, slot } = this;
    if (cells[grid.at] === BLOCK) return "A block is in the way. Space removes it.";
    if (this.#atEnd) return "The word is too long: this slot has no room for more letters.";
    if (slot && slot.across === (this.tool === "down")) this.enter();
    cells[grid.at] = letter;
    this.#atEnd = !this.#step(cells, 1);
  }

  /** Move the cursor along its line, and say whether a white cell was there. */
  #step(cells, by) {
    const [down, across] = this.tool === "down" ? [by, 0] : [0, by];
    const next = this.grid.at + down * this.grid.columns + across;
    return cells[next] !== BLOCK && this.grid.step(down, across);
  }

  #highlight() {
    const { slot } = this;
    this.grid.highlight(this.tool === "blocks" ? [] : (slot?.indexes ?? []));
    this.onMove(slot);
  }
}
