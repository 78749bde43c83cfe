// The sliding tab.

import { Comparison } from "./comparison.js";
import { Panel } from "./panel.js";
import { ARROWS, chunks, figure, plural, randomSeed } from "./dom.js";
import { Player } from "./player.js";
import { Refusal } from "./server.js";
import { cellAt, placeOf, Tiles } from "./tiles.js";

/** A path names where the gap goes, so the tile goes the other way. */
const MOVES = {
  U: { gap: [-1, 0], tile: "down" },
  D: { gap: [1, 0], tile: "up" },
  L: { gap: [0, -1], tile: "right" },
  R: { gap: [0, 1], tile: "left" },
};

/** Move the gap within `tiles`, and return where it now is, or null at an edge. */
function moveGap(board, tiles, [down, across], gap = tiles.indexOf(0)) {
  const [row, column] = placeOf(board, gap);
  const target = cellAt(board, row + down, column + across);
  if (target !== null) [tiles[gap], tiles[target]] = [tiles[target], 0];
  return target;
}

function asText({ rows, columns, pocket, tiles, goal }) {
  const lines = (cells) => chunks(cells.slice(0, rows * columns), columns).map((r) => r.join(" "));
  const headers = [`size ${rows}x${columns}`, ...(pocket ? ["pocket"] : [])];
  return [...headers, ...lines(tiles), "", ...lines(goal)].join("\n");
}

export class Sliding {
  board = null;
  picture = null;
  /** The tiles on view and the moves that led there. A replay changes these, and not the board. */
  shown = null;

  constructor(root, { largest }) {
    const panel = (this.panel = new Panel(root, "sliding"));
    this.counter = root.querySelector(".counter b");
    this.view = new Tiles(root.querySelector(".tiles"), (tile) => this.#click(tile));
    this.view.root.addEventListener("keydown", (event) => this.#press(event));
    this.player = new Player(root, () => {
      this.#show(this.board.tiles, this.moves);
      this.view.root.focus();
    });
    this.comparison = new Comparison(panel, () => this.#fields());
    panel.button("solve", "Solving", (ask) => this.#solve(ask));
    panel.dealer("shuffle", "Shuffling", (ask) => this.#deal(ask, panel.field("scramble").value));
    panel.dealer("load", "Reading", async (ask) => {
      const board = await ask("read", { board: panel.field("board").value });
      panel.field("rows").value = board.rows;
      panel.field("columns").value = board.columns;
      panel.field("pocket").checked = board.pocket;
      this.#take(board);
    });
    for (const name of ["rows", "columns"]) panel.field(name).max = largest;
    for (const name of ["rows", "columns", "pocket"]) {
      panel.on(name, "change", () => panel.deal("Laying out", (ask) => this.#deal(ask, "none")));
    }
    panel.on("look", "change", () => this.#dress());
    panel.on("picture", "change", ({ target }) => this.#usePicture(target.files[0]));
    panel.field("shuffle").click();
  }

  #fields() {
    if (!this.board) throw new Refusal("there is no board yet; press Shuffle");
    this.player.close();
    this.#show(this.board.tiles, this.moves);
    return { board: asText(this.board), any_length: !this.panel.field("shortest").checked };
  }

  async #deal(ask, scramble) {
    const { panel } = this;
    const shape = { rows: panel.number("rows"), columns: panel.number("columns") };
    const pocket = panel.field("pocket").checked;
    this.#take(await ask("generate", { ...shape, pocket, scramble, seed: randomSeed() }));
  }

  #take(board) {
    const { panel } = this;
    Object.assign(this, { board, moves: 0, shown: { tiles: board.tiles, moves: 0 } });
    this.player.close();
    this.comparison.clear();
    this.#dress();
    if (!board.solvable) this.#explain(board);
    else if (this.#atGoal()) panel.say("Every tile is home. Shuffle to play.");
    else panel.say("This board can be solved.");
  }

  #dress() {
    const look = this.panel.field("look").value;
    this.panel.root.querySelector(".own-picture").hidden = look !== "picture";
    if (!this.board) return;
    this.view.build(this.board, look, this.picture);
    this.#show(this.shown.tiles, this.shown.moves);
  }

  #usePicture(file) {
    if (!file) return;
    this.panel.run("Opening the picture", async () => {
      const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
      await image.decode().catch(() => {
        URL.revokeObjectURL(image.src);
        throw new Refusal("this browser cannot show that file as a picture", "picture");
      });
      if (this.picture) URL.revokeObjectURL(this.picture);
      this.picture = image.src;
      this.#dress();
      this.panel.say("");
    });
  }

  #show(tiles, moves) {
    this.shown = { tiles, moves };
    this.view.show(tiles);
    this.counter.textContent = figure(moves);
  }

  #explain({ reason, marks }) {
    this.view.show(this.board.tiles, marks);
    this.panel.say(`Unsolvable: ${reason.replace(/^parity:/, "by parity,")}.`, "bad");
  }

  #atGoal() {
    return this.board.tiles.every((tile, cell) => tile === this.board.goal[cell]);
  }

  #click(tile) {
    const [from, to] = [0, tile].map((it) => placeOf(this.board, this.shown.tiles.indexOf(it)));
    const [down, across] = [to[0] - from[0], to[1] - from[1]];
    if (!down || !across) this.#slide([Math.sign(down), Math.sign(across)], Math.abs(down + across));
  }

  #press(event) {
    if (!(event.key in ARROWS) || event.altKey || !this.board) return;
    event.preventDefault();
    this.#slide(ARROWS[event.key].map((step) => -step), 1);
  }

  /** The user's own moves, which go on from whatever a replay was showing. */
  #slide(direction, times) {
    const tiles = [...this.shown.tiles];
    for (let made = 0; made < times; made++) {
      if (moveGap(this.board, tiles, direction) === null) return;
    }
    this.board.tiles = tiles;
    this.moves = this.shown.moves + times;
    this.player.close();
    this.comparison.clear();
    this.panel.reset();
    this.#show(tiles, this.moves);
    if (this.#atGoal()) this.panel.say(`Solved in ${plural(this.moves, "move")}.`, "good");
  }

  async #solve(ask) {
    const result = await ask("solve", this.#fields());
    const { run, moves, shortest, solvable } = result;
    if (!solvable) return this.#explain(result);
    if (moves === null) return this.panel.sayUndecided(run, "Any path is quicker: untick Shortest.");
    if (!moves) return this.panel.say("Every tile is already home.", "good");
    const path = shortest ? "The shortest path" : "This path, which may not be the shortest,";
    this.panel.say(`${path} has ${plural(moves.length, "move")}. Found in ${run.time}.`, "good");
    this.player.start(moves.length, (position) => this.#replay(moves, position));
  }

  #replay(moves, position) {
    const tiles = [...this.board.tiles];
    let [before, gap] = [null, tiles.indexOf(0)];
    for (const move of moves.slice(0, position)) {
      [before, gap] = [gap, moveGap(this.board, tiles, MOVES[move].gap, gap)];
    }
    this.#show(tiles, position);
    if (position === 0) return "Before the first move.";
    const { label } = this.view.pieces.get(tiles[before]);
    const count = `Move ${figure(position)} of ${figure(moves.length)}`;
    return `${count}: tile ${label} slides ${MOVES[moves[position - 1]].tile}.`;
  }
}
