// The sudoku tab.

import { Comparison } from "./comparison.js";
import { Panel } from "./panel.js";
import { capitalised, offer, plural, randomSeed, sentence } from "./dom.js";
import { Grid } from "./grid.js";
import { Player } from "./player.js";
import { watch } from "./watch.js";

const UNIQUENESS = new Map([
  [true, ["The solution is unique.", "good"]],
  [false, ["The solution is not unique: this is one of several.", "unsure"]],
  [null, ["Whether the solution is unique is not known.", "unsure"]],
]);

export class Sudoku {
  /** The cell whose number may still take a second digit. */
  #unfinished = null;

  constructor(root, { sizes }) {
    this.sizes = sizes;
    const panel = (this.panel = new Panel(root, "sudoku"));
    this.grid = new Grid(root.querySelector(".grid"), this);
    this.grid.root.addEventListener("focusin", () => (this.#unfinished = null));
    this.player = new Player(root, () => {
      this.#draw();
      panel.field("watch").focus();
    });
    this.comparison = new Comparison(panel, () => this.#fields());
    panel.button("solve", "Solving", (ask) => this.#solve(ask));
    panel.dealer("generate", "Generating", (ask) => this.#generate(ask));
    panel.button("watch", "Recording the search", (ask) => this.#watch(ask));
    panel.on("load", "click", () => this.#load());
    panel.on("clear", "click", () => this.#clear(this.size));
    panel.on("size", "change", () => this.#clear(panel.number("size")));
    this.#clear(9);
    panel.field("generate").click();
  }

  type(text) {
    for (const key of text.normalize("NFKC")) {
      if (/[1-9]/.test(key) || (key === "0" && this.#unfinished !== null)) this.#digit(Number(key));
      else if ("0. ".includes(key)) this.#enter(0, true);
    }
    this.#edited();
  }

  erase(backwards) {
    if (backwards && !this.cells[this.grid.at]) this.grid.focus(this.grid.at - 1);
    this.#enter(0, false);
    this.#edited();
  }

  paste(text) {
    if (text.trim().length <= 2) return this.type(text.trim());
    this.panel.field("puzzle").value = text;
    this.#load();
  }

  #digit(digit) {
    const joined = 10 * (this.#unfinished ?? 0) + digit;
    const value = joined <= this.size ? joined : digit;
    if (value <= this.size) this.#enter(value, 10 * value > this.size);
  }

  #enter(value, finished) {
    this.cells[this.grid.at] = value;
    this.#unfinished = finished || !value ? null : value;
    if (finished) this.grid.focus(this.grid.at + 1);
  }

  #fields() {
    const { cells, size } = this;
    return { puzzle: size <= 9 ? cells.map((value) => value || ".").join("") : cells.join(" ") };
  }

  #draw(values = []) {
    this.grid.paint((index) => {
      if (this.cells[index]) return { text: String(this.cells[index]), kind: "given" };
      return values[index] ? { text: String(values[index]), kind: "found" } : {};
    });
  }

  #forget() {
    this.player.close();
    this.comparison.clear();
    this.#draw();
  }

  #edited() {
    this.#forget();
    this.panel.run("Checking", async (ask) => this.#remark(await ask("read", this.#fields())));
  }

  #remark({ reason, marks }) {
    this.grid.mark(marks, "blamed");
    if (reason) this.panel.say(sentence(reason), "bad");
    else this.panel.say(`${plural(this.cells.filter(Boolean).length, "given")}.`);
  }

  #take({ size, box, cells }) {
    if (size !== this.size) {
      this.grid.build(size, size, box);
      for (const input of this.grid.inputs) input.inputMode = "numeric";
      this.sizes[size] ??= { box, grades: ["easy"] };
      const sides = Object.keys(this.sizes).map((side) => [side, `${side}×${side}`]);
      offer(this.panel.field("size"), sides, String(size));
      const grades = this.sizes[size].grades.map((grade) => [grade, capitalised(grade)]);
      offer(this.panel.field("difficulty"), grades);
    }
    Object.assign(this, { size, cells });
    this.#forget();
  }

  #clear(size) {
    this.panel.reset();
    this.#take({ size, box: this.sizes[size].box, cells: Array(size * size).fill(0) });
  }

  #load() {
    this.panel.deal("Reading", async (ask) => {
      const sudoku = await ask("read", { puzzle: this.panel.field("puzzle").value });
      this.#take(sudoku);
      this.#remark(sudoku);
    });
  }

  async #generate(ask) {
    const difficulty = this.panel.field("difficulty").value;
    const sudoku = await ask("generate", { size: this.size, difficulty, seed: randomSeed() });
    this.#take(sudoku);
    this.#remark(sudoku);
  }

  async #solve(ask) {
    const result = await ask("solve", this.#fields());
    const { run, solution, unique, reason } = result;
    this.player.close();
    this.#draw(solution ?? []);
    if (solution) {
      const [words, tone] = UNIQUENESS.get(unique);
      this.panel.say(`Solved in ${run.time}. ${words}`, tone);
    } else if (reason) this.#remark(result);
    else if (run.outcome === "unsolvable") {
      this.panel.say("The search found that there is no solution. Compare cross-checks it.", "bad");
    } else this.panel.sayUndecided(run);
  }

  async #watch(ask) {
    const result = await ask("watch", this.#fields());
    const { panel, player, grid } = this;
    watch(result, { panel, player, grid, draw: (values) => this.#draw(values) });
  }
}
