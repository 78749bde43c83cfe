// A grid of one-cell inputs that is a single tab stop. It holds no puzzle: its owner paints it.

import { ARROWS, element } from "./dom.js";

export class Grid {
  inputs = [];
  at = 0;

  /**
   * The owner has type(text) and erase(backwards), and may have click(), enter(), paste(text)
   * and moved().
   */
  constructor(root, owner) {
    this.root = root;
    this.owner = owner;
    const listen = (type, listener) => root.addEventListener(type, listener);
    listen("focusin", ({ target }) => {
      this.select(this.inputs.indexOf(target));
      owner.moved?.();
    });
    listen("click", ({ target }) => {
      if (!this.inputs.includes(target)) return;
      this.focus(this.inputs.indexOf(target));
      owner.click?.();
    });
    listen("keydown", (event) => event.isComposing || this.#press(event));
    // An accented letter arrives as a composition: a dead key, then the vowel.
    listen("compositionend", ({ data }) => owner.type(data));
    listen("input", ({ inputType = "", isComposing, data, target }) => {
      if (isComposing || inputType.includes("Composition")) return;
      if (inputType.startsWith("delete")) owner.erase(false);
      else owner.type(data ?? target.value);
    });
    listen("paste", (event) => {
      event.preventDefault();
      const text = event.clipboardData.getData("text");
      if (owner.paste) owner.paste(text);
      else owner.type(text);
    });
  }

  /** `box` is the height and width of the boxes that get a thick edge. */
  build(rows, columns, box = [rows, columns]) {
    const hadFocus = this.root.contains(document.activeElement);
    Object.assign(this, { rows, columns, inputs: [], at: 0 });
    const lines = Array.from({ length: rows }, (_, row) => {
      const cells = Array.from({ length: columns }, (_, column) => this.#cell(row, column, box));
      return element("div", { role: "row" }, ...cells);
    });
    this.root.style.setProperty("--columns", columns);
    this.root.replaceChildren(...lines);
    this.select(0);
    if (hadFocus) this.focus(0);
  }

  indexOf([row, column]) {
    return row * this.columns + column;
  }

  /** `describe(index)` gives a cell's text, its kind, and perhaps its number. Marks go. */
  paint(describe) {
    this.inputs.forEach((input, index) => {
      const { text = "", kind = "", number = "" } = describe(index);
      const cell = input.parentElement;
      if (input.value !== text) input.value = text;
      if (cell.className !== kind) cell.className = kind;
      if (cell.dataset.number !== String(number)) cell.dataset.number = number;
      input.ariaDescription = kind || null;
      input.ariaInvalid = null;
    });
  }

  mark(cells, kind) {
    for (const cell of cells) {
      const input = this.inputs[this.indexOf(cell)];
      input.parentElement.classList.add(kind);
      if (kind === "blamed") input.ariaInvalid = "true";
    }
  }

  highlight(indexes) {
    for (const cell of this.root.querySelectorAll("[data-lit]")) cell.removeAttribute("data-lit");
    for (const index of indexes) this.inputs[index].parentElement.dataset.lit = "";
  }

  /** Put the cursor in a cell, and leave the focus where it is. */
  select(index) {
    this.inputs[this.at].tabIndex = -1;
    this.at = index;
    this.inputs[index].tabIndex = 0;
  }

  focus(index = this.at) {
    if (!this.inputs[index]) return;
    this.select(index);
    this.inputs[index].focus();
  }

  /** Move the cursor, and say whether there was room. */
  step(down, across) {
    const row = Math.floor(this.at / this.columns) + down;
    const column = (this.at % this.columns) + across;
    const inside = row >= 0 && row < this.rows && column >= 0 && column < this.columns;
    if (inside) this.focus(this.indexOf([row, column]));
    return inside;
  }

  #cell(row, column, [height, width]) {
    const input = element("input", {
      ariaLabel: `Row ${row + 1}, column ${column + 1}`,
      tabIndex: -1,
      autocomplete: "off",
      autocapitalize: "characters",
      spellcheck: false,
    });
    this.inputs.push(input);
    const cell = element("div", { role: "gridcell" }, input);
    cell.toggleAttribute("data-box-top", row > 0 && row % height === 0);
    cell.toggleAttribute("data-box-left", column > 0 && column % width === 0);
    return cell;
  }

  #press(event) {
    const { key } = event;
    const column = this.at % this.columns;
    if (event.altKey || event.metaKey) return;
    if (key in ARROWS) this.step(...ARROWS[key]);
    else if (key === "Home") this.step(0, -column);
    else if (key === "End") this.step(0, this.columns - 1 - column);
    else if (key === "Backspace" || key === "Delete") this.owner.erase(key === "Backspace");
    else if (key === "Enter") this.owner.enter?.();
    else return;
    event.preventDefault();
  }
}
