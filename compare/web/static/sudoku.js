// The sudoku tab.

import { Comparison } from "./comparison.js";
import { Desk } from "./desk.js";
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

  constructor(panel, { sizes }) {
    this.sizes = sizes;
    const desk = (this.desk = new Desk(panel, "sudoku"));
    this.grid = new Grid(panel.querySelector(".grid"), this);
    this.grid.root.addEventListener("focusin", () => (this.#unfinished = null));
    this.player = new Player(panel, () => {
      this.#draw();
      desk.field("watch").focus();
    });
    this.comparison = new Comparison(desk, () => this.#fields());
    desk.button("solve", "Solving", (ask) => this.#solve(ask));
    desk.dealer("generate", "Generating", (ask) => this.#generate(ask));
    desk.button("watch", "Recording the search", (ask) => this.#watch(ask));
    desk.on("load", "click", () => this.#load());
    desk.on("clear", "click", () => this.#clear(this.size));
    desk.on("size", "change", () => this.#clear(desk.number("size")));
    this.#clear(9);
    desk.field("generate").click();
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
    this.desk.field("puzzle").value = text;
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
    this.desk.run("Checking", async (ask) => this.#remark(await ask("read", this.#fields())));
  }

  #remark({ reason, marks }) {
    this.grid.mark(marks, "blamed");
    if (reason) this.desk.say(sentence(reason), "bad");
    else this.desk.say(`${plural(this.cells.filter(Boolean).length, "given")}.`);
  }

  #take({ size, box, cells }) {
    if (size !== this.size) {
      this.grid.build(size, size, box);
      for (const input of this.grid.inputs) input.inputMode = "numeric";
      this.sizes[size] ??= { box, grades: ["easy"] };
      const sides = Object.keys(this.sizes).map((side) => [side, `${side}×${side}`]);
      offer(this.desk.field("size"), sides, String(size));
      const grades = this.sizes[size].grades.map((grade) => [grade, capitalised(grade)]);
      offer(this.desk.field("difficulty"), grades);
    }
    Object.assign(this, { size, cells });
    this.#forget();
  }

  #clear(size) {
    this.desk.reset();
    this.#take({ size, box: this.sizes[size].box, cells: Array(size * size).fill(0) });
  }

  #load() {
    this.desk.deal("Reading", async (ask) => {
      const sudoku = await ask("read", { puzzle: this.desk.field("puzzle").value });
      this.#take(sudoku);
      this.#remark(sudoku);
    });
  }

  async #generate(ask) {
    const difficulty = this.desk.field("difficulty").value;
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
      this.desk.say(`Solved in ${run.time}. ${words}`, tone);
    } else if (reason) this.#remark(result);
    else if (run.outcome === "unsolvable") {
      this.desk.say("The search found that there is no solution. Compare cross-checks it.", "bad");
    } else this.desk.sayUndecided(run);
  }

  async #watch(ask) {
    const result = await ask("watch", this.#fields());
    const { desk, player, grid } = this;
    watch(result, { desk, player, grid, draw: (values) => this.#draw(values) });
  }
}
