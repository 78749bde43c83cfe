// The crossword tab.

import { Comparison } from "./comparison.js";
import { Panel } from "./panel.js";
import { capitalised, chunks, offer, plural, randomSeed, sentence } from "./dom.js";
import { inBase64, save } from "./files.js";
import { Grid } from "./grid.js";
import { Player } from "./player.js";
import { Refusal } from "./server.js";
import { watch } from "./watch.js";

const BLOCK = "#";
const EMPTY = ".";
const OWN_LIST = "";
const LABELS = {
  el: "Greek",
  "el-large": "Greek, large",
  en: "English",
  "utf-8-sig": "UTF-8",
  "utf-16": "UTF-16",
  cp1253: "cp1253 (Greek)",
  "iso-8859-7": "iso-8859-7 (Greek)",
  cp1251: "cp1251 (Cyrillic)",
  cp1252: "cp1252 (Western)",
  pdf: "PDF",
  svg: "SVG",
  html: "HTML, to solve offline",
  ipuz: "ipuz",
  puz: ".puz",
  txt: "Text",
  cells: "By cell",
  rows: "By line",
};
const LOOK = ["format", "variant", "numbering", "paper"];

const labelled = (names) => names.map((name) => [name, LABELS[name] ?? capitalised(name)]);

/** Capitals as a grid holds them: Greek ones lose their accents, while Ñ, Й and Ä keep theirs. */
const fold = (text) =>
  text
    .normalize("NFD")
    .replace(/(?<=[\u0370-\u03ff])[\u0300-\u036f]+/g, "")
    .toUpperCase()
    .normalize("NFC");

export class Crossword {
  /** The user's grid: a block, an empty cell or a letter to keep. A fill never changes it. */
  cells = [];
  fill = null;
  seed = 0;
  /** The style that the grid was designed in, whatever the field says now. */
  style = "classic";

  constructor(root, choices) {
    this.choices = choices;
    const panel = (this.panel = new Panel(root, "crossword"));
    this.grid = new Grid(root.querySelector(".grid"), this);
    this.player = new Player(root, () => {
      this.#draw();
      panel.field("watch").focus();
    });
    this.comparison = new Comparison(panel, () => this.#fields());
    this.#offerChoices();
    panel.button("fill", "Filling", (ask) => this.#fill(ask));
    panel.button("another", "Filling", (ask) => this.#fill(ask, ++this.seed));
    panel.dealer("design", "Designing a grid", (ask) => this.#design(ask));
    panel.button("watch", "Recording the search", (ask) => this.#watch(ask));
    panel.button("download", "Writing the file", (ask) => this.#download(ask));
    panel.on("unletter", "click", () => this.#edit(this.cells.map((c) => (c === BLOCK ? c : EMPTY))));
    panel.on("empty", "click", () => this.#empty());
    for (const name of ["words", "upload", "encoding"]) panel.on(name, "change", () => this.#edit());
    for (const name of ["rows", "columns", "blocks", "style"]) {
      panel.on(name, "change", () => panel.say("Press New grid to use these settings."));
      panel.on(name, "keydown", ({ key }) => key === "Enter" && panel.field("design").click());
    }
    panel.on("style", "change", ({ target }) => {
      const { size } = choices.styles.find(({ name }) => name === target.value);
      [panel.field("rows").value, panel.field("columns").value] = size;
    });
    root.querySelector(".segments").addEventListener("change", () => this.#suitKeyboard());
    this.#empty();
    panel.field("design").click();
  }

  get tool() {
    return this.panel.root.querySelector("[name=tool]:checked").value;
  }

  click() {
    if (this.tool !== "blocks") return;
    this.#toggle();
    this.#edit();
  }

  enter() {
    const tool = this.tool === "down" ? "across" : "down";
    this.panel.root.querySelector(`[name=tool][value=${tool}]`).checked = true;
    this.#suitKeyboard();
  }

  type(text) {
    const before = this.cells.join("");
    for (const key of fold(text)) {
      if (key === " " || key === BLOCK) this.#toggle();
      else if (key === EMPTY || /\p{Lu}|\p{Lo}/u.test(key)) {
        this.cells[this.grid.at] = key;
        if (!this.#advance(1)) break;
      }
    }
    if (this.cells.join("") !== before) this.#edit();
    else this.#draw();
  }

  erase(backwards) {
    if (backwards && [EMPTY, BLOCK].includes(this.cells[this.grid.at])) this.#advance(-1);
    if (!backwards || this.cells[this.grid.at] !== BLOCK) this.cells[this.grid.at] = EMPTY;
    this.#edit();
  }

  #advance(by) {
    return this.tool === "down" ? this.grid.step(by, 0) : this.grid.step(0, by);
  }

  #toggle() {
    this.cells[this.grid.at] = this.cells[this.grid.at] === BLOCK ? EMPTY : BLOCK;
  }

  /** A phone's keyboard should not open at every block. */
  #suitKeyboard() {
    const mode = this.tool === "blocks" ? "none" : "text";
    for (const input of this.grid.inputs) input.inputMode = mode;
  }

  #offerChoices() {
    const { panel, choices } = this;
    for (const name of ["encoding", ...LOOK]) offer(panel.field(name), labelled(choices[name]));
    offer(panel.field("words"), [...labelled(choices.words), [OWN_LIST, "Your own…"]], "el");
    offer(panel.field("style"), labelled(choices.styles.map(({ name }) => name)));
    for (const name of ["rows", "columns"]) panel.field(name).max = choices.largest;
  }

  #rows(cells) {
    return chunks(cells, this.grid.columns).map((row) => row.join("")).join("\n");
  }

  async #words() {
    const { panel, choices } = this;
    if (panel.field("words").value !== OWN_LIST) return { words: panel.field("words").value };
    const [file] = panel.field("upload").files;
    if (!file) throw new Refusal("choose a file of words", "upload");
    if (file.size > choices.largest_upload) {
      throw new Refusal(`a file may have at most ${choices.largest_upload / 2 ** 20} MB`, "upload");
    }
    const upload = await inBase64(file).catch(() => {
      throw new Refusal("that file has changed or gone; choose it again", "upload");
    });
    return { upload, filename: file.name, encoding: panel.field("encoding").value };
  }

  async #fields() {
    return { grid: this.#rows(this.cells), ...(await this.#words()) };
  }

  #draw(letters = this.fill ?? []) {
    const { cells } = this;
    const { columns } = this.grid;
    const white = (index) => (cells[index] ?? BLOCK) !== BLOCK;
    let numbered = 0;
    this.grid.paint((index) => {
      if (!white(index)) return { kind: "block" };
      const column = index % columns;
      const across = (column === 0 || !white(index - 1)) && column < columns - 1 && white(index + 1);
      const down = !white(index - columns) && white(index + columns);
      const number = across || down ? ++numbered : "";
      if (cells[index] !== EMPTY) return { number, text: cells[index], kind: "given" };
      return letters[index] ? { number, text: letters[index], kind: "found" } : { number };
    });
  }

  /** The puzzle has changed, so whatever was found for it goes. */
  #edit(cells = this.cells) {
    this.panel.reset();
    this.panel.root.querySelector(".own-list").hidden = this.panel.field("words").value !== OWN_LIST;
    this.#take(cells);
  }

  #take(cells) {
    Object.assign(this, { cells, fill: null });
    this.player.close();
    this.comparison.clear();
    this.#draw();
  }

  #replace(rows, columns, cells, style) {
    this.style = style;
    this.grid.build(rows, columns);
    this.#suitKeyboard();
    this.#take(cells);
  }

  #empty() {
    const { panel, choices } = this;
    panel.reset();
    const names = ["rows", "columns"];
    const sides = names.map((name) => panel.number(name));
    const bad = names.find((name) => !panel.field(name).validity.valid);
    const cause = `${bad} must be a whole number from 1 to ${choices.largest}`;
    if (bad) panel.refuse(new Refusal(cause, bad));
    else this.#replace(...sides, Array(sides[0] * sides[1]).fill(EMPTY), "classic");
  }

  async #design(ask) {
    const { panel } = this;
    const share = panel.field("blocks");
    const style = panel.field("style").value;
    const { grid } = await ask("design", {
      rows: panel.number("rows"),
      columns: panel.number("columns"),
      ...(share.value || share.validity.badInput ? { blocks: panel.number("blocks") } : {}),
      style,
      seed: randomSeed(),
      ...(await this.#words()),
    });
    const rows = grid.split("\n").map((row) => [...row]);
    this.#replace(rows.length, rows[0].length, rows.flat(), style);
    const done = !grid.includes(EMPTY);
    panel.say(done ? "Your words are laid out." : "Change the grid as you like, then press Fill.");
  }

  async #fill(ask, seed = this.seed) {
    const fields = { ...(await this.#fields()), style: this.style, seed };
    const { outcome, fill, message, marks, advice } = await ask("fill", fields);
    const before = this.fill?.join("");
    this.player.close();
    this.fill = fill && [...fill.replaceAll("\n", "")];
    this.#draw();
    this.grid.mark(marks, "blamed");
    const tone = { solved: "good", unsolvable: "bad" }[outcome] ?? "unsure";
    const again = this.fill && this.fill.join("") === before ? " It is the same fill as before." : "";
    this.panel.say(sentence(message) + again, tone);
    for (const change of advice) this.panel.note(`Try ${change}.`);
  }

  async #watch(ask) {
    const result = await ask("watch", await this.#fields());
    const { panel, player, grid } = this;
    watch(result, { panel, player, grid, draw: (letters) => this.#draw(letters) });
  }

  async #download(ask) {
    const { panel } = this;
    const filled = this.fill ?? this.cells;
    if (filled.includes(EMPTY)) throw new Refusal("fill the grid first", "format");
    const { name, content, style, unclued } = await ask("download", {
      ...Object.fromEntries(["title", ...LOOK].map((each) => [each, panel.field(each).value])),
      ...(await this.#words()),
      grid: this.#rows(filled),
      style: this.style,
    });
    save(name, content);
    panel.say(`Downloaded ${name}.`, "good");
    if (!style && this.style !== "classic") {
      panel.note(`The grid no longer keeps the ${this.style} rules, so it is printed plainly.`);
    }
    if (unclued.length) {
      const some = unclued.slice(0, 12).join(", ") + (unclued.length > 12 ? "…" : ".");
      panel.note(`No clue for ${plural(unclued.length, "word")}: ${some}`);
    }
  }
}
