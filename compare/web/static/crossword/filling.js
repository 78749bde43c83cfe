// New grids, and filling them or laying words out.

import { figure, randomSeed, sentence } from "../dom.js";
import {
  BLOCK,
  cellsOf,
  EMPTY,
  emptyGrid,
  fillFits,
  inRows,
  isLetter,
  looseClues,
  newGrid,
  shown,
} from "./work.js";

const SIDES = ["rows", "columns"];
const SHAPE = [...SIDES, "blocks", "style"];

export class Filling {
  #seed = 0;

  constructor({ panel, state, words, editor, player, choices }) {
    Object.assign(this, { panel, state, words, editor, player, choices });
    panel.button("fill", "Filling", (ask) => this.#fill(ask, false));
    panel.button("another", "Filling", (ask) => this.#fill(ask, true));
    panel.dealer("design", "Designing a grid", (ask) => this.#design(ask));
    panel.dealer("empty", "Emptying the grid", () => this.#empty());
    panel.on("unletter", "click", () => this.#clearLetters());
    for (const name of SHAPE) {
      panel.on(name, "input", () => {
        state.set({ newShape: true });
        if (!panel.dealing) panel.status.say("Press New grid to use these settings.");
      });
      panel.on(name, "keydown", ({ key }) => key === "Enter" && panel.field("design").click());
    }
    panel.on("style", "change", () => this.suggestSize());
  }

  get work() {
    return this.state.work;
  }

  /** A side that is left empty is the style's own. */
  suggestSize() {
    const size = this.#sizeOf(this.state.settings.style);
    SIDES.forEach((name, at) => (this.panel.field(name).placeholder = size[at]));
  }

  #sizeOf(style) {
    return this.choices.styles.find(({ name }) => name === style).size;
  }

  #size(style) {
    return SIDES.map((name, at) => this.panel.number(name) ?? this.#sizeOf(style)[at]);
  }

  #empty() {
    const { style } = this.state.settings;
    // Freeform's own size is only an upper limit, far beyond what anyone fills by hand.
    const size = this.#size(style === "freeform" ? "classic" : style);
    this.state.set({ newShape: false });
    this.state.commit({ ...emptyGrid(...size), clues: looseClues(this.work) });
    this.panel.showBoard();
  }

  #clearLetters() {
    const cells = this.work.cells.map((cell) => (cell === BLOCK ? cell : EMPTY));
    this.state.edit({ cells, fill: cells.map(() => EMPTY) });
    this.panel.showBoard();
  }

  async #design(ask) {
    const { panel, state, words } = this;
    const { settings } = state;
    const { style } = settings;
    const [rows, columns] = this.#size(style);
    const asked = { rows, columns, style, blocks: panel.number("blocks"), seed: randomSeed() };
    const { grid, clues, unplaced } = await ask("design", { ...asked, ...(await words.fields()) });
    const laidOut = style === "freeform" ? words.identity : null;
    const found = { suggested: clues, unplaced, laidOut, designed: cellsOf(grid).join("") };
    state.set({ newShape: SHAPE.some((name) => state.settings[name] !== settings[name]) });
    state.commit({ ...newGrid(grid, style), ...found, clues: looseClues(this.work) });
    if (state.settings.newShape) return "Press New grid to use your latest settings.";
    if (!laidOut) return "Change the grid as you like, then press Fill.";
    if (!words.leftOut) return ["Your words are laid out.", "good"];
    return [`Your words are laid out, with ${figure(words.leftOut)} left out.`, "unsure"];
  }

  /** Fill follows a change of size or style, unless that would undo the user's own work. */
  async #reshape(ask) {
    const { cells, designed } = this.work;
    if (cells.every((cell) => cell === EMPTY)) this.#empty();
    else if (cells.join("") === designed) await this.#design(ask);
    else this.panel.status.note("Your grid keeps its shape. New grid uses the new settings.");
  }

  async #fill(ask, another) {
    const { style, newShape } = this.state.settings;
    const anew = another || newShape || this.work.laidOut !== this.words.identity;
    if (style === "freeform" && anew) return this.#design(ask);
    if (newShape) await this.#reshape(ask);
    const { panel, work } = this;
    if (!work.cells.includes(EMPTY)) return "Every letter is kept. Erase some to fill them anew.";
    if (another) this.#seed++;
    const asked = { style: work.style, seed: this.#seed, timeout: panel.number("patience") };
    const from = async (cells) =>
      ask("fill", { ...asked, grid: inRows(work, cells), ...(await this.words.fields()) });
    // Where some letters of a fill were erased, the rest stay if they can.
    const letters = shown(work);
    const mend = !another && fillFits(work) && letters.includes(EMPTY) && work.fill.some(isLetter);
    const mended = mend && (await from(letters));
    return this.#takeFill(mended.fill ? mended : await from(work.cells));
  }

  #takeFill({ outcome, fill, clues, message, marks, advice }) {
    const { panel, editor, work } = this;
    const same = fill === inRows(work, shown(work)) ? " It is the same fill as before." : "";
    this.player.close();
    if (fill) {
      // A kept letter is spelt as the list's language spells it, as É is E in French.
      const letters = cellsOf(fill);
      const cells = work.cells.map((cell, at) => (cell === EMPTY ? cell : letters[at]));
      const tool = work.tool === "blocks" ? "across" : work.tool;
      this.state.commit({ cells, fill: letters, suggested: clues, tool });
    } else if (outcome === "unsolvable") {
      // The answer is about the kept letters, so an older fill must not stand beside it.
      this.state.commit({ fill: work.cells.map(() => EMPTY) });
    }
    editor.draw();
    editor.grid.mark(marks, "blamed");
    for (const change of advice) panel.status.note(`Try ${change}.`);
    if (outcome === "unsolvable") return panel.status.state(sentence(message), "bad");
    return [sentence(message) + same, fill ? "good" : "unsure"];
  }
}
