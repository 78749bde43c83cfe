// The sudoku tab. Its work:
//
// cells     the givens and the player's entries, with 0 for empty
// dealt     the givens alone; null in a grid that is typed from nothing, where all are givens
// solution  what Solve found, until the grid changes
// puzzle    the text in the box

import { Comparison, undecided } from "./comparison.js";
import { capitalised, figure, offer, plural, randomSeed, sentence } from "./dom.js";
import { Grid } from "./grid.js";
import { Panel } from "./panel.js";
import { Player } from "./player.js";
import { State } from "./state.js";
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

const asText = (cells) =>
  cells.length <= 81 ? cells.map((value) => value || ".").join("") : cells.join(" ");

const givensOf = ({ cells, dealt }) => dealt ?? cells;

/** The indexes of the player's own numbers. */
const entriesOf = (work) =>
  [...work.cells.keys()].filter((index) => work.cells[index] && !givensOf(work)[index]);

const astray = (work, solution = work.solution) =>
  solution ? entriesOf(work).filter((index) => work.cells[index] !== solution[index]) : [];

const isUnread = ({ draft }) => Boolean(draft.puzzle?.trim());

/** The text stays in its box, but the grid is what was entered last. */
const textAside = ({ draft, puzzle }) => ({ puzzle: draft.puzzle ?? puzzle, draft: {} });

function progress(work) {
  if (work.cells.every(Boolean)) return ["Solved! Every row, column and box is right.", "good"];
  const own = entriesOf(work).length;
  const givens = plural(givensOf(work).filter(Boolean).length, "given");
  const rest = work.solution ? " The rest are the solver’s." : "";
  return [`${givens}${own ? `, and ${figure(own)} of yours` : ""}.${rest}`];
}

export class Sudoku {
  /** The cell that was just typed in, even if the cursor has gone on from it by itself. */
  #typedAt = null;
  #clashes = [];

  constructor(root, { sizes }) {
    this.sizes = sizes;
    const panel = (this.panel = new Panel(root, "sudoku"));
    const blank = { ...this.#blank(9), puzzle: "" };
    const state = (this.state = new State(panel, blank, (...both) => this.#show(...both)));
    state.bindDraft(({ puzzle }) => ({ puzzle }));
    this.grid = new Grid(root.querySelector(".grid"), this);
    this.player = new Player(panel, () => {
      this.#draw();
      panel.field("watch").focus();
    });
    this.comparison = new Comparison(panel, FINDINGS, (ask) => this.#entered(ask));
    panel.button("solve", "Solving", (ask) => this.#solve(ask));
    panel.button("watch", "Recording the search", (ask) => this.#watch(ask));
    panel.dealer("generate", "Generating", (ask) => this.#generate(ask));
    panel.dealer("load", "Reading", (ask) => this.#load(ask).then(() => panel.showBoard()));
    panel.on("restart", "click", () => this.#edit({ cells: givensOf(this.work) }));
    panel.on("clear", "click", () => {
      this.#edit(this.#blank(this.work.size));
      panel.showBoard();
    });
    panel.on("size", "change", ({ target }) => this.#edit(this.#blank(Number(target.value))));
    this.#offerGrades(9);
    state.start();
    if (!state.restored) panel.field("generate").click();
  }

  get work() {
    return this.state.work;
  }

  moved() {
    this.#typedAt = null;
  }

  type(text) {
    for (const key of text.normalize("NFKC").match(/[0-9. ,]/g) ?? []) this.#key(key);
    this.player.close();
    this.#draw();
  }

  enter() {
    this.grid.focus(this.grid.at + 1);
    this.moved();
  }

  erase(backwards) {
    const { grid, work } = this;
    if (backwards) grid.focus(this.#typedAt ?? grid.at - !work.cells[grid.at]);
    if (work.dealt?.[grid.at]) this.#protect();
    else this.#edit({ cells: work.cells.with(grid.at, 0) });
    this.#draw();
  }

  paste(text) {
    if (text.trim().length <= 2) return this.type(text.trim());
    this.state.edit({ draft: { puzzle: text } });
    this.panel.field("load").click();
  }

  #edit(changes, run = null) {
    this.state.edit({ ...textAside(this.work), solution: null, ...changes }, run);
  }

  #protect() {
    this.panel.status.say("A given cannot be changed.", "unsure");
  }

  /** A key that cannot be a number's second digit ends that number, and is for the next cell. */
  #key(key) {
    const { grid } = this;
    const { size, cells, dealt } = this.work;
    const mayGrow = (value) => value > 0 && 10 * value <= size;
    const begun = this.#typedAt === grid.at && mayGrow(cells[grid.at]);
    const joined = 10 * cells[grid.at] + Number(key);
    const joins = begun && /[0-9]/.test(key) && joined <= size;
    const value = joins ? joined : Number(key) || 0;
    if (begun && !joins) {
      if (grid.at === cells.length - 1) return;
      this.enter();
    }
    const { at } = grid;
    if (key === "," || value > size) return;
    if (dealt?.[at]) return !value || value === dealt[at] ? this.enter() : this.#protect();
    if (!joins) this.state.endStep();
    this.#edit({ cells: cells.with(at, value) }, "number");
    if (!mayGrow(value)) this.enter();
    this.#typedAt = at;
  }

  #blank(size) {
    const cells = Array(size * size).fill(0);
    return { size, box: this.sizes[size].box, cells, dealt: null, solution: null };
  }

  #offerGrades(size) {
    const grades = this.sizes[size].grades.map((grade) => [grade, capitalised(grade)]);
    offer(this.panel.field("difficulty"), grades, this.state.settings.difficulty);
  }

  #resize({ size, box }) {
    this.grid.build(size, size, box);
    for (const input of this.grid.inputs) input.inputMode = "numeric";
    this.sizes[size] ??= { box, grades: ["easy"] };
    const sides = Object.keys(this.sizes).map((side) => [side, `${side}×${side}`]);
    offer(this.panel.field("size"), sides, String(size));
    this.#offerGrades(size);
    this.panel.root.querySelector(".two-digits").hidden = size < 10;
  }

  #show(work, changed) {
    const { panel } = this;
    this.moved();
    if (changed("size", "dealt")) this.#clashes = [];
    if (changed("size", "dealt") || isUnread(work)) panel.status.state("");
    if (changed("size")) this.#resize(work);
    if (changed("cells", "dealt") || isUnread(work)) this.comparison.clear();
    panel.field("restart").ariaDisabled = !entriesOf(work).length && !work.solution;
    this.player.close();
    this.#draw();
    panel.check("clashes", (ask) => this.#judge(ask, work));
  }

  /** A fault is the puzzle's only if the givens have it by themselves. */
  async #judge(ask, work) {
    const { status } = this.panel;
    if (isUnread(work)) return status.state("The text is not loaded yet.");
    const read = (cells) => ask("read", { puzzle: asText(cells) });
    const { reason, marks } = await read(work.cells);
    const ownFault = reason && entriesOf(work).length && !(await read(work.dealt)).reason;
    const wrong = astray(work).length;
    this.#clashes = marks;
    if (!this.player.open) this.#draw();
    if (wrong) {
      const verb = wrong > 1 ? "do" : "does";
      status.state(`${figure(wrong)} of your entries ${verb} not fit the solution.`, "bad");
    } else if (ownFault) {
      const clash = reason.replace(/^the givens clash: |, at row.*/g, "");
      status.state(`One of your entries is wrong: ${clash}.`, "bad");
    } else status.state(...(reason ? [sentence(reason), "bad"] : progress(work)));
  }

  /** A replay's `values` are shown on the givens alone. */
  #draw(values = null) {
    const { work } = this;
    const [givens, found] = [givensOf(work), values ?? work.solution ?? []];
    this.grid.paint((index) => {
      const value = (values ? givens : work.cells)[index];
      if (value) return { text: String(value), kind: givens[index] ? "given" : "entered" };
      return found[index] ? { text: String(found[index]), kind: "found" } : {};
    });
    const wrong = astray(work).map((index) => [Math.floor(index / work.size), index % work.size]);
    if (!values) this.grid.mark(wrong.length ? wrong : this.#clashes, "blamed");
  }

  #dealt({ size, box, cells }) {
    return { ...textAside(this.work), size, box, cells, dealt: cells, solution: null };
  }

  async #load(ask) {
    const read = await ask("read", { puzzle: textAside(this.work).puzzle });
    this.state.takeDraft(this.#dealt(read));
  }

  async #generate(ask) {
    const difficulty = this.panel.field("difficulty").value;
    const made = await ask("generate", { size: this.work.size, difficulty, seed: randomSeed() });
    this.state.commit(this.#dealt(made));
  }

  /** The fields for a solver: the givens of the grid, or the text if that was entered last. */
  async #entered(ask) {
    if (isUnread(this.work)) await this.#load(ask);
    return { puzzle: asText(givensOf(this.work)), timeout: this.panel.number("timeout") };
  }

  async #solve(ask) {
    const asked = await this.#entered(ask);
    const { run, solution, unique, reason } = await ask("solve", asked);
    // Of several solutions, the player may be on the way to another.
    const mayDiffer = !unique && astray(this.work, solution).length;
    const own = mayDiffer && (await ask("solve", { ...asked, puzzle: asText(this.work.cells) }));
    if (solution) {
      this.state.commit({ solution: own.solution ?? solution });
      const [words, tone] = UNIQUENESS.get(unique);
      return [`Solved in ${run.time}. ${words}`, tone];
    }
    if (reason) return ["So there is no solution.", "bad"];
    if (run.outcome !== "unsolvable") return undecided(run);
    return ["The search found that there is no solution. Compare cross-checks that.", "bad"];
  }

  async #watch(ask) {
    const result = await ask("watch", await this.#entered(ask));
    const { player, grid } = this;
    return watch(result, { player, grid, draw: (values) => this.#draw(values) });
  }
}
