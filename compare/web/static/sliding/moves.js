// Moves on a sliding board, and a solver's path: as a replay, and as text to copy.

import { figure, named } from "../dom.js";
import { cellAt, placeOf } from "./tiles.js";

/** A path names where the gap goes, so the tile goes the other way. */
const MOVES = {
  U: { gap: [-1, 0], tile: "down" },
  D: { gap: [1, 0], tile: "up" },
  L: { gap: [0, -1], tile: "right" },
  R: { gap: [0, 1], tile: "left" },
};

/** Move the gap within `tiles`, and return where it now is, or null at an edge. */
export function moveGap(board, tiles, [down, across], gap = tiles.indexOf(0)) {
  const [row, column] = placeOf(board, gap);
  const target = cellAt(board, row + down, column + across);
  if (target !== null) [tiles[gap], tiles[target]] = [tiles[target], 0];
  return target;
}

/** The tiles after these moves, and the tile that each one slid. */
export function follow(board, moves) {
  const tiles = [...board.tiles];
  let gap = tiles.indexOf(0);
  const slid = Array.from(moves, (move) => {
    const filled = gap;
    gap = moveGap(board, tiles, MOVES[move].gap, gap);
    return tiles[filled];
  });
  return { tiles, slid };
}

/** What is left of a path once the gap has gone this way. Null if that is off the path. */
export function restOf(path, gap, times) {
  const move = Object.keys(MOVES).find((name) => MOVES[name].gap.join() === gap.join());
  return path?.startsWith(move.repeat(times)) ? path.slice(times) : null;
}

export function caption(moves, position, label) {
  const count = `Move ${figure(position)} of ${figure(moves.length)}`;
  return `${count}: tile ${label} slides ${MOVES[moves[position - 1]].tile}.`;
}

export class PathText {
  constructor(panel) {
    this.root = panel.root.querySelector(".path");
    for (const name of ["slid", "gap"]) {
      panel.on(`copy-${name}`, "click", () =>
        navigator.clipboard.writeText(panel.field(name).value).then(
          () => panel.status.say("Copied."),
          () => panel.field(name).select(),
        ),
      );
    }
  }

  show(moves, labels) {
    named(this.root, "slid").value = labels.join(" ");
    named(this.root, "gap").value = moves;
    this.root.hidden = !moves;
  }
}
