// Watch: the backtracking search's own steps, replayed on a grid.

import { undecided } from "./comparison.js";
import { figure, plural } from "./dom.js";

const MARKS = { fail: "blamed", undo: "undone", jump: "undone", prune: "pruned" };

/** The `try` steps that still stand after the first `count` steps. */
function standing(steps, count) {
  const tries = [];
  for (const step of steps.slice(0, count)) {
    if (!["try", "undo", "jump"].includes(step.kind)) continue;
    while (tries.length && tries.at(-1).depth >= step.depth) tries.pop();
    if (step.kind === "try") tries.push(step);
  }
  return tries;
}

function report({ steps, run }) {
  const length = plural(steps.length, "step");
  if (!run) return [`These are the first ${length} of a longer search.`, "unsure"];
  if (run.outcome === "solved") return `The search finds a solution in ${length}.`;
  if (run.outcome === "unsolvable") return `The search finds no solution, in ${length}.`;
  return undecided(run);
}

/**
 * Starts the replay, and returns what to say of it. `draw(values)` paints the grid, with a value
 * for some of its cells by their index.
 */
export function watch(result, { player, grid, draw }) {
  const { steps } = result;
  if (!steps.length) return report(result);
  player.load(steps.length, (position) => {
    const values = [];
    for (const step of standing(steps, position)) {
      step.cells.forEach((cell, at) => (values[grid.indexOf(cell)] = step.values[at]));
    }
    draw(values);
    if (position === 0) return "Before the first step.";
    const { kind, cells, text } = steps[position - 1];
    grid.mark(cells, MARKS[kind] ?? "chosen");
    return `Step ${figure(position)} of ${figure(steps.length)}. ${text}`;
  });
  player.start();
  return report(result);
}
