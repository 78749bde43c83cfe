// The sudoku tab. Its work is {size, box, cells, dealt}, where `dealt` is the puzzle as it came.

import { Comparison, undecided } from "./comparison.js";
import { capitalised, figure, offer, plural, randomSeed, sentence } from "./dom.js";
import { Grid } from "./grid.js";
import { History } from "./history.js";
import { Panel } from "./panel.js";
import { Player } from "./player.js";
import { keepSettings, TextBox } from "./settings.js";
import { watch } from "./watch.js";

const FINDINGS = {
  solved: "This sudoku has a solution",
  unsolvable: "This sudoku has no solution",
};
const UNIQUENESS = new Map([
  [true, ["The solution is unique.", "good"]],
  [false, ["The solution is not unique: this is one of several.", "unsure"]],
  [null, ["Whether the solution is unique is not known.", "unsure"]],
]);

const asText = ({ size, cells }) =>
  size <= 9 ? cells.map((value) => value || ".").join("") : cells.join(" ");

/** In a grid that was typed from nothing, every number is a given. */
const isGiven = ({ cells, dealt }, index) => !dealt || cells[index] === dealt[index];

function progress(work) {
  const filled = [...work.cells.keys()].filter((index) => work.cells[index]);
  if (filled.length === work.cells.length) {
    return ["Solved! Every row, column and box is right.", "good"];
  }
  const own = filled.filter((index) => !isGiven(work, index)).length;
  return [`${plural(filled.length - own, "given")}${own ? `, and ${figure(own)} of yours` : ""}.`];
}

export class Sudoku {
  /** Whether the number under the cursor may still take a second digit. */
  #unfinished = false;
  #clashes = [];
  /** What a solver or a replay has put in the empty cells. */
  #found = [];

  constructor(root, { sizes }) {
    this.sizes = sizes;
    const panel = (this.panel = new Panel(root, "sudoku"));
    this.grid = new Grid(root.querySelector(".grid"), this);
    this.text = new TextBox(panel, "puzzle");
    this.history = new History(panel, this.#blank(9), (work, before) => this.#show(work, before));
    this.player = new Player(panel, () => {
      this.#draw([]);
      panel.field("watch").focus();
    });
    this.comparison = new Comparison(panel, FINDINGS, (ask) => this.#entered(ask));
    panel.button("solve", "Solving", (ask) => this.#solve(ask));
    panel.button("watch", "Recording the search", (ask) => this.#watch(ask));
    panel.dealer("generate", "Generating", (ask) => this.#generate(ask));
    panel.dealer("load", "Reading", (ask) => this.#load(ask).then(() => panel.showBoard()));
    panel.on("clear", "click", () => this.history.edit(this.#blank(this.work.size)));
    panel.on("size", "change", ({ target }) =>
      this.history.edit(this.#blank(Number(target.value))),
    );
    this.#offerGrades(9);
    keepSettings(panel);
    this.history.start();
    if (!this.history.restored) panel.field("generate").click();
  }

  get work() {
    return this.history.work;
  }

  moved() {
    this.#unfinished = false;
  }

  type(text) {
    const cells = [...this.work.cells];
    for (const key of text.normalize("NFKC")) this.#key(cells, key);
    this.history.edit({ cells });
  }

  enter() {
    this.#advance();
  }

  erase(backwards) {
    if (backwards && !this.work.cells[this.grid.at]) this.grid.focus(this.grid.at - 1);
    this.#unfinished = false;
    this.history.edit({ cells: this.work.cells.with(this.grid.at, 0) });
  }

  paste(text) {
    if (text.trim().length <= 2) return this.type(text.trim());
    this.text.field.value = text;
    this.panel.field("load").click();
  }

  /** A key that cannot be a number's second digit ends that number, and is for the next cell. */
  #key(cells, key) {
    if (!/[0-9. ,]/.test(key)) return;
    const { size } = this.work;
    let value = Number(key) || 0;
    if (this.#unfinished) {
      const joined = 10 * cells[this.grid.at] + value;
      if (/[0-9]/.test(key) && joined <= size) value = joined;
      else if (!this.#advance()) return;
    }
    if (key === "," || value > size) return;
    cells[this.grid.at] = value;
    this.#unfinished = value > 0 && 10 * value <= size;
    if (!this.#unfinished) this.#advance();
  }

  /** Says whether there was a next cell. */
  #advance() {
    const next = this.grid.at + 1;
    this.#unfinished = false;
    this.grid.focus(next);
    return this.grid.at === next;
  }

  #blank(size) {
    return { size, box: this.sizes[size].box, cells: Array(size * size).fill(0), dealt: null };
  }

  #offerGrades(size) {
    const grades = this.sizes[size].grades.map((grade) => [grade, capitalised(grade)]);
    offer(this.panel.field("difficulty"), grades);
  }

  #resize({ size, box }) {
    this.grid.build(size, size, box);
    for (const input of this.grid.inputs) input.inputMode = "numeric";
    this.sizes[size] ??= { box, grades: ["easy"] };
    const sides = Object.keys(this.sizes).map((side) => [side, `${side}×${side}`]);
    offer(this.panel.field("size"), sides, String(size));
    this.#offerGrades(size);
    this.panel.root.querySelector(".two-digits").hidden = size < 10;
    this.#clashes = [];
  }

  #show(work, before) {
    if (work.size !== before?.size) this.#resize(work);
    if (before) this.text.unread = false;
    this.player.close();
    this.comparison.clear();
    this.#draw([]);
    this.panel.check("clashes", async (ask) => {
      const { reason, marks } = await ask("read", { puzzle: asText(work) });
      this.#clashes = marks;
      this.#draw();
      this.panel.status.state(...(reason ? [sentence(reason), "bad"] : progress(work)));
    });
  }

  #draw(found = this.#found) {
    const { work } = this;
    this.#found = found;
    this.grid.paint((index) => {
      const value = work.cells[index];
      if (value) return { text: String(value), kind: isGiven(work, index) ? "given" : "entered" };
      return found[index] ? { text: String(found[index]), kind: "found" } : {};
    });
    this.grid.mark(this.#clashes, "blamed");
  }

  #take({ size, box, cells }) {
    this.history.commit({ size, box, cells, dealt: cells });
  }

  async #load(ask) {
    this.#take(await ask("read", { puzzle: this.text.field.value }));
  }

  async #generate(ask) {
    const difficulty = this.panel.field("difficulty").value;
    this.#take(await ask("generate", { size: this.work.size, difficulty, seed: randomSeed() }));
  }

  /** The fields for a solver, about whichever of the grid and the text was entered last. */
  async #entered(ask) {
    if (this.text.unread) await this.#load(ask);
    return { puzzle: asText(this.work), timeout: this.panel.number("timeout") };
  }

  async #solve(ask) {
    const { run, solution, unique, reason } = await ask("solve", await this.#entered(ask));
    this.player.close();
    this.#draw(solution ?? []);
    if (solution) {
      const [words, tone] = UNIQUENESS.get(unique);
      return [`Solved in ${run.time}. ${words}`, tone];
    }
    if (reason) return ["So there is no solution.", "bad"];
    if (run.outcome !== "unsolvable") return undecided(run);
    this.panel.status.state("The search found that there is no solution.", "bad");
    return "Compare cross-checks that.";
  }

  async #watch(ask) {
    const result = await ask("watch", await this.#entered(ask));
    const { player, grid } = this;
    return watch(result, { player, grid, draw: (values) => this.#draw(values) });
  }
}
