// The sliding tab. Its work is a board, the moves made on it, and its goal as the fields had it.

import { Comparison, undecided } from "../comparison.js";
import { ARROWS, chunks, figure, plural, randomSeed } from "../dom.js";
import { History } from "../history.js";
import { caption, follow, moveGap, PathText } from "./moves.js";
import { Panel } from "../panel.js";
import { Picture } from "./picture.js";
import { Player } from "../player.js";
import { keepSettings, TextBox } from "../settings.js";
import { placeOf, Tiles } from "./tiles.js";

const OWN_GOAL = "own";
const FINDINGS = {
  solved: "There is a path to the goal",
  unsolvable: "No path leads to the goal",
  open: "How short it can be is not confirmed.",
};
const HOME = [1, 2, 3, 4, 5, 6, 7, 8, 0];
const UNPLAYED = { moves: 0, hinted: 0 };
const BLANK = { rows: 3, columns: 3, pocket: false, tiles: HOME, goal: HOME, solvable: true };

const inRows = ({ rows, columns }, cells) =>
  chunks(cells.slice(0, rows * columns), columns)
    .map((row) => row.join(" "))
    .join("\n");

function asText(board) {
  const headers = [`size ${board.rows}x${board.columns}`, ...(board.pocket ? ["pocket"] : [])];
  return [...headers, inRows(board, board.tiles), "", inRows(board, board.goal)].join("\n");
}

function progress({ tiles, goal, moves, hinted }) {
  if (tiles.some((tile, cell) => tile !== goal[cell])) return ["This board can be solved."];
  if (!moves) return ["Every tile is home. Shuffle to play."];
  const help = hinted ? `, ${figure(hinted)} of them the solver’s` : "";
  return [`Solved in ${plural(moves, "move")}${help}.`, "good"];
}

export class Sliding {
  /** The tiles on view, and how many moves of a replay led there from the work. */
  #shown;
  #marks = [];

  constructor(root, { largest }) {
    const panel = (this.panel = new Panel(root, "sliding"));
    const blank = { ...BLANK, ...UNPLAYED, aim: "last" };
    this.history = new History(panel, blank, (work, before) => this.#show(work, before));
    this.counter = root.querySelector(".counter b");
    this.view = new Tiles(root.querySelector(".stage .tiles"), (tile) => this.#click(tile));
    this.goalView = new Tiles(root.querySelector(".goal .tiles"));
    this.text = new TextBox(panel, "board");
    this.path = new PathText(panel);
    this.picture = new Picture(panel, () => this.#dress());
    this.player = new Player(panel, () => {
      this.#draw(this.work.tiles, 0);
      this.view.root.focus();
    });
    this.comparison = new Comparison(panel, FINDINGS, (ask) => this.#entered(ask));
    this.#listen();
    for (const name of ["rows", "columns"]) panel.field(name).max = largest;
    keepSettings(panel);
    this.history.start();
    if (!this.history.restored) panel.field("shuffle").click();
  }

  get work() {
    return this.history.work;
  }

  #listen() {
    const { panel } = this;
    panel.button("solve", "Solving", (ask) => this.#solve(ask));
    panel.dealer("shuffle", "Shuffling", (ask) => this.#deal(ask, panel.field("scramble").value));
    panel.dealer("load", "Reading", (ask) => this.#read(ask, true).then(() => panel.showBoard()));
    for (const name of ["rows", "columns", "pocket"]) {
      panel.on(name, "change", () => {
        if (!this.text.unread) panel.deal("Laying out", (ask) => this.#deal(ask, "none"));
      });
    }
    for (const name of ["aim", "goal"]) {
      panel.on(name, "change", () => {
        this.#offerOwnGoal();
        panel.deal("Setting the goal", (ask) => this.#read(ask));
      });
    }
    panel.on("look", "change", () => this.#dress());
    panel.onKey((event) => this.#press(event));
  }

  #offerOwnGoal() {
    const { panel } = this;
    panel.field("goal").parentElement.hidden = panel.field("aim").value !== OWN_GOAL;
  }

  get #goalChanged() {
    const { panel, work } = this;
    const typed = panel.field("goal").value !== inRows(work, work.goal);
    return panel.field("aim").value !== work.aim || (work.aim === OWN_GOAL && typed);
  }

  #settings() {
    const { panel } = this;
    const aim = panel.field("aim").value;
    return {
      rows: panel.number("rows"),
      columns: panel.number("columns"),
      pocket: panel.field("pocket").checked,
      goal: aim === OWN_GOAL ? panel.field("goal").value : aim,
    };
  }

  async #deal(ask, scramble) {
    const settings = this.#settings();
    const resized = ["rows", "columns"].some((side) => settings[side] !== this.work[side]);
    const outgrown = resized && this.work.aim === OWN_GOAL && !this.#goalChanged;
    if (outgrown) settings.goal = this.panel.field("aim").value = "last";
    this.#take(await ask("generate", { ...settings, scramble, seed: randomSeed() }));
  }

  /** Read the text, or else the tiles on the board, with the goal that the fields ask for. */
  async #read(ask, fromText = this.text.unread) {
    const board = fromText ? this.text.field.value : inRows(this.work, this.work.tiles);
    this.#take(await ask("read", { ...this.#settings(), board }));
  }

  #take({ rows, columns, pocket, tiles, goal, solvable, goal_names }) {
    const chosen = this.panel.field("aim").value;
    const aim = [OWN_GOAL, ...goal_names].includes(chosen) ? chosen : (goal_names[0] ?? OWN_GOAL);
    this.history.commit({ rows, columns, pocket, tiles, goal, solvable, aim, ...UNPLAYED });
  }

  #show(work, before) {
    if (before) this.text.unread = false;
    if (!this.text.unread) this.#fillFields(work);
    this.#offerOwnGoal();
    this.player.close();
    this.path.hide();
    this.comparison.clear();
    this.#marks = [];
    this.#shown = { tiles: work.tiles, replayed: 0 };
    if (work.goal === before?.goal) this.#draw(work.tiles, 0);
    else this.#dress();
    this.panel.check("parity", async (ask) => {
      if (work.solvable) this.panel.status.state(...progress(work));
      else this.#explain(await ask("read", { board: asText(work) }));
    });
  }

  #fillFields(work) {
    const { panel } = this;
    const values = { rows: work.rows, columns: work.columns, goal: inRows(work, work.goal) };
    for (const [name, value] of Object.entries(values)) {
      // An answer may arrive while the next field is being typed in.
      if (panel.field(name) !== document.activeElement) panel.field(name).value = value;
    }
    panel.field("pocket").checked = work.pocket;
    panel.field("aim").value = work.aim;
  }

  #explain({ reason, marks, reaches }) {
    const other = [...this.panel.field("aim").options].find(({ value }) => reaches.includes(value));
    const hint = other ? ` It can reach the goal “${other.label}”.` : "";
    const why = reason.replace(/^parity:/, "by parity,");
    this.panel.status.state(`Unsolvable: ${why}.${hint}`, "bad");
    this.#marks = marks;
    this.#draw(this.work.tiles, 0);
  }

  #dress() {
    const { work } = this;
    const look = this.panel.field("look").value;
    this.panel.field("picture").parentElement.hidden = look !== "picture";
    for (const view of [this.view, this.goalView]) view.build(work, look, this.picture.address);
    this.goalView.show(work.goal);
    this.#draw(this.#shown.tiles, this.#shown.replayed);
  }

  #draw(tiles, replayed) {
    this.#shown = { tiles, replayed };
    this.view.show(tiles, this.#marks);
    this.counter.textContent = figure(this.work.moves + replayed);
  }

  #click(tile) {
    const [from, to] = [0, tile].map((it) => placeOf(this.work, this.#shown.tiles.indexOf(it)));
    const [down, across] = [to[0] - from[0], to[1] - from[1]];
    if (!down || !across)
      this.#slide([Math.sign(down), Math.sign(across)], Math.abs(down + across));
  }

  /** The arrows play from anywhere that has no use of its own for them. */
  #press(event) {
    const taken = event.target.matches("input:not([type=checkbox]), select, textarea, [role=tab]");
    if (!(event.key in ARROWS) || event.altKey || event.metaKey || taken) return;
    event.preventDefault();
    this.#slide(
      ARROWS[event.key].map((step) => -step),
      1,
    );
  }

  /** The user's own moves, which go on from whatever a replay was showing. */
  #slide(direction, times) {
    const { moves, hinted } = this.work;
    const { replayed } = this.#shown;
    const tiles = [...this.#shown.tiles];
    for (let made = 0; made < times; made++) {
      if (moveGap(this.work, tiles, direction) === null) return;
    }
    this.history.edit({ tiles, moves: moves + replayed + times, hinted: hinted + replayed });
  }

  /** The fields for a solver, about whichever of the board and the text was entered last. */
  async #entered(ask) {
    const { panel } = this;
    if (this.text.unread || this.#goalChanged) await this.#read(ask);
    this.player.close();
    this.#draw(this.work.tiles, 0);
    const any_length = !panel.field("shortest").checked;
    return { board: asText(this.work), any_length, timeout: panel.number("timeout") };
  }

  async #solve(ask) {
    const { run, moves, shortest, solvable } = await ask("solve", await this.#entered(ask));
    if (!solvable) return ["So there is no path to show.", "bad"];
    if (moves === null) return undecided(run, ", or untick Shortest, since any path is quicker");
    if (!moves) return ["Every tile is already home.", "good"];
    const label = (tile) => this.view.pieces.get(tile).label;
    this.path.show(moves, follow(this.work, moves).slid.map(label));
    this.player.start(moves.length, (position) => {
      const { tiles, slid } = follow(this.work, moves.slice(0, position));
      this.#draw(tiles, position);
      return position ? caption(moves, position, label(slid.at(-1))) : "Before the first move.";
    });
    const path = shortest ? "The shortest path" : "This path, which may not be the shortest,";
    return [`${path} has ${plural(moves.length, "move")}. Found in ${run.time}.`, "good"];
  }
}
