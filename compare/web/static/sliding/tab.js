// The sliding tab. Its work is a board (see tiles.js), and:
//
// moves, hinted  how many moves were made on it, and how many of those were the solver's
// aim, ownGoal   the goal's name, and the last goal of the user's own
// path           what is left of the solver's path, while the player keeps to it
// replayed       how far the replay has gone along that path; null while it is closed
// board          the text in the box

import { Comparison, undecided } from "../comparison.js";
import { ARROWS, chunks, figure, plural, randomSeed } from "../dom.js";
import { Panel } from "../panel.js";
import { Player } from "../player.js";
import { State } from "../state.js";
import { caption, follow, moveGap, PathText, restOf } from "./moves.js";
import { Picture } from "./picture.js";
import { placeOf, Tiles } from "./tiles.js";

const OWN_GOAL = "own";
const FINDINGS = {
  solved: "There is a path to the goal",
  unsolvable: "No path leads to the goal",
  open: "How short it can be is not confirmed.",
};
const HOME = [1, 2, 3, 4, 5, 6, 7, 8, 0];
const UNPLAYED = { moves: 0, hinted: 0, path: null, replayed: null };
const SHAPE = ["rows", "columns", "pocket"];
const BLANK = { rows: 3, columns: 3, pocket: false, tiles: HOME, goal: HOME, solvable: true };

const inRows = ({ rows, columns }, cells) =>
  chunks(cells.slice(0, rows * columns), columns)
    .map((row) => row.join(" "))
    .join("\n");

function asText(board) {
  const headers = [`size ${board.rows}x${board.columns}`, ...(board.pocket ? ["pocket"] : [])];
  return [...headers, inRows(board, board.tiles), "", inRows(board, board.goal)].join("\n");
}

/** What the fields say of the board as it is. */
const inEffect = (work) => ({
  ...Object.fromEntries([...SHAPE, "aim", "board"].map((name) => [name, work[name]])),
  goal: work.ownGoal ?? inRows(work, work.goal),
});

const typed = (work) => ({ ...inEffect(work), ...work.draft });

/** Whether any of these fields asks for something that the board does not yet show. */
const differs = (work, ...names) =>
  names.some((name) => String(typed(work)[name]) !== String(inEffect(work)[name]));

const isUnread = ({ draft }) => Boolean(draft.board?.trim());

const isPending = (work) => isUnread(work) || differs(work, ...SHAPE, "aim", "goal");

/** The work as the replay shows it, as if the player had made those moves. */
function onView(work) {
  const { path, replayed, moves, hinted } = work;
  if (!replayed) return work;
  const { tiles } = follow(work, path.slice(0, replayed));
  const counts = { moves: moves + replayed, hinted: hinted + replayed };
  return { ...work, ...counts, tiles, path: path.slice(replayed) };
}

function progress({ tiles, goal, moves, hinted }) {
  if (tiles.some((tile, cell) => tile !== goal[cell])) return ["This board can be solved."];
  if (!moves) return ["Every tile is home. Shuffle to play."];
  const help = hinted ? `, ${figure(hinted)} of them the solver’s` : "";
  return [`Solved in ${plural(moves, "move")}${help}.`, "good"];
}

export class Sliding {
  constructor(root, { largest }) {
    const panel = (this.panel = new Panel(root, "sliding"));
    const blank = { ...BLANK, ...UNPLAYED, aim: "last", ownGoal: null, board: "" };
    const state = (this.state = new State(panel, blank, (...both) => this.#show(...both)));
    state.bindDraft(inEffect);
    this.counter = root.querySelector(".counter b");
    this.view = new Tiles(root.querySelector(".stage .tiles"), (tile) => this.#click(tile));
    this.goalView = new Tiles(root.querySelector(".goal .tiles"));
    this.path = new PathText(panel);
    this.picture = new Picture(panel, () => this.#redraw());
    this.player = new Player(panel, () => {
      state.amend({ replayed: null });
      this.view.root.focus();
    });
    this.comparison = new Comparison(panel, FINDINGS, (ask) => this.#entered(ask));
    this.#listen();
    for (const name of ["rows", "columns"]) panel.field(name).max = largest;
    state.start();
    if (!state.restored) panel.field("shuffle").click();
    else if (isPending(this.work) && !isUnread(this.work)) this.#apply();
  }

  get work() {
    return this.state.work;
  }

  #listen() {
    const { panel } = this;
    panel.button("solve", "Solving", (ask) => this.#solve(ask));
    panel.dealer("shuffle", "Shuffling", (ask) => this.#deal(ask, this.state.settings.scramble));
    panel.dealer("load", "Reading", (ask) => this.#read(ask, true).then(() => panel.showBoard()));
    // A board that is typed on one line takes its shape from these, so they wait for it.
    for (const name of SHAPE) panel.on(name, "change", () => isUnread(this.work) || this.#apply());
    for (const name of ["aim", "goal"]) panel.on(name, "change", () => this.#apply());
    panel.on("look", "change", () => this.#redraw());
    panel.onKey((event) => this.#press(event));
  }

  #apply() {
    this.panel.deal("Laying out", (ask) => this.#takeFields(ask));
  }

  async #takeFields(ask) {
    const { work } = this;
    if (!isUnread(work) && differs(work, ...SHAPE)) await this.#deal(ask, "none");
    else if (isPending(work)) await this.#read(ask, isUnread(work));
  }

  #asked() {
    const { pocket, aim, goal } = typed(this.work);
    const [rows, columns] = ["rows", "columns"].map((side) => this.panel.number(side));
    return { rows, columns, pocket, goal: aim === OWN_GOAL ? goal : aim };
  }

  async #deal(ask, scramble) {
    const { work } = this;
    const outgrown =
      work.aim === OWN_GOAL && differs(work, "rows", "columns") && !differs(work, "aim", "goal");
    const asked = { ...this.#asked(), ...(outgrown && { goal: "last" }) };
    const dealt = await ask("generate", { ...asked, scramble, seed: randomSeed() });
    this.#take(dealt, outgrown ? "last" : typed(work).aim);
  }

  /** Read the text, or else the tiles on the board, with the goal that the fields ask for. */
  async #read(ask, fromText) {
    const { work } = this;
    const board = fromText ? typed(work).board : inRows(work, work.tiles);
    this.#take(await ask("read", { ...this.#asked(), board }), typed(work).aim);
  }

  #take({ rows, columns, pocket, tiles, goal, solvable, goal_names }, chosen) {
    const { work } = this;
    const aim = [OWN_GOAL, ...goal_names].includes(chosen) ? chosen : (goal_names[0] ?? OWN_GOAL);
    const earlier = rows === work.rows && columns === work.columns ? work.ownGoal : null;
    const ownGoal = aim === OWN_GOAL ? inRows({ rows, columns }, goal) : earlier;
    const fields = { aim, ownGoal, board: typed(work).board };
    this.state.takeDraft({ rows, columns, pocket, tiles, goal, solvable, ...fields, ...UNPLAYED });
  }

  #redraw() {
    this.#show(this.work, (key) => key === "goal");
  }

  #show(work, changed) {
    const { panel, player } = this;
    const shown = onView(work);
    const label = (tile) => this.view.pieces.get(tile).label;
    panel.field("goal").parentElement.hidden = typed(work).aim !== OWN_GOAL;
    if (changed("goal")) this.#dress();
    if (changed("tiles", "goal") || isPending(work)) this.comparison.clear();
    this.view.show(shown.tiles);
    this.counter.textContent = figure(shown.moves);
    const path = work.path ?? "";
    const slid = follow(work, path).slid.map(label);
    this.path.show(path, slid);
    if (work.replayed === null) player.close();
    else if (!player.open || changed("path", "tiles")) {
      const show = (replayed) => {
        if (replayed !== this.work.replayed) this.state.amend({ replayed });
        return replayed ? caption(path, replayed, slid[replayed - 1]) : "Before the first move.";
      };
      player.load(path.length, show, work.replayed);
    }
    panel.check("parity", async (ask) => {
      if (isPending(work)) return panel.status.state("What you typed is not on the board yet.");
      if (work.solvable) return panel.status.state(...progress(shown));
      if (changed("goal", "solvable")) panel.status.state("");
      this.#explain(await ask("read", { board: asText(work) }));
    });
  }

  #explain({ reason, marks, reaches }) {
    const other = [...this.panel.field("aim").options].find(({ value }) => reaches.includes(value));
    const hint = other ? ` It can reach the goal “${other.label}”.` : "";
    const why = reason.replace(/^parity:/, "by parity,");
    this.panel.status.state(`Unsolvable: ${why}.${hint}`, "bad");
    this.view.show(this.work.tiles, marks);
  }

  #dress() {
    const { work } = this;
    const { look } = this.state.settings;
    this.panel.field("picture").parentElement.hidden = look !== "picture";
    for (const view of [this.view, this.goalView]) view.build(work, look, this.picture.address);
    this.goalView.show(work.goal);
  }

  #click(tile) {
    const { tiles } = onView(this.work);
    const [from, to] = [0, tile].map((it) => placeOf(this.work, tiles.indexOf(it)));
    const [down, across] = [to[0] - from[0], to[1] - from[1]];
    if (!down || !across)
      this.#slide([Math.sign(down), Math.sign(across)], Math.abs(down + across));
  }

  /** The arrows play from anywhere that has no use of its own for them. */
  #press(event) {
    const taken = event.target.matches("input:not([type=checkbox]), select, textarea:read-write");
    if (!(event.key in ARROWS) || event.altKey || event.metaKey) return;
    if (taken || event.defaultPrevented) return;
    event.preventDefault();
    const direction = ARROWS[event.key].map((step) => -step);
    this.#slide(direction, 1);
  }

  /** The user's own moves, which go on from whatever a replay was showing. */
  #slide(direction, times) {
    if (this.panel.dealing) return;
    const shown = onView(this.work);
    const tiles = [...shown.tiles];
    for (let made = 0; made < times; made++) {
      if (moveGap(shown, tiles, direction) === null) return;
    }
    const path = restOf(shown.path, direction, times);
    const played = { tiles, moves: shown.moves + times, hinted: shown.hinted, path };
    // The board is now what was entered last. Typed text stays in its box.
    const { rows, columns, pocket, board = shown.board, ...draft } = shown.draft;
    this.state.edit({ ...played, replayed: null, board, draft });
  }

  /** The fields for a solver, about whichever of the board and the text was entered last. */
  async #entered(ask) {
    await this.#takeFields(ask);
    this.state.amend({ replayed: null });
    const any_length = !this.state.settings.shortest;
    return { board: asText(this.work), any_length, timeout: this.panel.number("timeout") };
  }

  async #solve(ask) {
    const { run, moves, shortest, solvable } = await ask("solve", await this.#entered(ask));
    if (!solvable) return ["So there is no path to show.", "bad"];
    if (moves === null) return undecided(run, ", or untick Shortest, since any path is quicker");
    if (!moves) return ["Every tile is already home.", "good"];
    this.state.commit({ path: moves, replayed: 0 });
    this.player.start();
    const path = shortest ? "The shortest path" : "This path, which may not be the shortest,";
    return [`${path} has ${plural(moves.length, "move")}. Found in ${run.time}.`, "good"];
  }
}
