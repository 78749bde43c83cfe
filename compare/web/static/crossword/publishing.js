// A crossword to a file, and back from one.

import { figure, listed, plural } from "../dom.js";
import { inBase64, save } from "../files.js";
import { Refusal } from "../server.js";
import { EMPTY, entriesOf, inRows, keyOf, newGrid, shown, slotsOf, wordIn } from "./work.js";

export const LOOK = ["format", "variant", "numbering", "paper"];

/** The fields of a download that say what the puzzle is. `reopen` answers with the same ones. */
function manuscript(work) {
  const known = entriesOf(work).filter(({ own, word }) => own || word in work.suggested);
  return {
    ...work.extras,
    grid: inRows(work, shown(work)),
    style: work.style,
    title: work.title,
    author: work.author,
    clues: known.map(({ cell, across, text, lengths }) => ({ cell, across, text, lengths })),
  };
}

/** Returns what to say. */
export async function download(ask, panel, work, words) {
  const unfinished = shown(work).includes(EMPTY);
  if (unfinished && panel.field("format").value !== "ipuz") {
    throw new Refusal("fill the grid first", "format");
  }
  const { name, content, style, unclued } = await ask("download", {
    ...Object.fromEntries(LOOK.map((each) => [each, panel.field(each).value])),
    // The puzzle has its clues, so it needs no word list, whatever has become of that.
    language: words.language,
    ...manuscript(work),
  });
  save(name, content);
  if (!style && work.style !== "classic") {
    panel.status.note(
      `The grid no longer keeps the ${work.style} rules, so it is printed plainly.`,
    );
  }
  if (unclued.length) panel.status.note(`No clue for ${unclued.join(", ")}.`);
  const gaps = [
    unfinished && "empty cells",
    unclued.length && plural(unclued.length, "missing clue"),
    words.leftOut && `${figure(words.leftOut)} of your words left out`,
  ].filter(Boolean);
  if (!gaps.length) return [`Downloaded ${name}.`, "good"];
  return [`Downloaded ${name}, with ${listed(gaps)}.`, "unsure"];
}

/** What the server says of a file, and the `work` that it holds. */
export async function open(ask, file, largest, encoding) {
  const content = await inBase64(file, largest, "puzzle");
  const opened = await ask("reopen", { puzzle: content, filename: file.name, encoding });
  const { grid, style, title, author, circles, given, copyright, intro, about } = opened;
  const work = newGrid(grid, style);
  const words = new Map(slotsOf(work).map((slot) => [slot.key, wordIn(work.cells, slot)]));
  const clues = opened.clues.map(({ cell, across, text, lengths }) => {
    const key = keyOf(cell, across);
    return { key, word: words.get(key), text, lengths, opened: true };
  });
  const extras = { circles, given, copyright, intro, about };
  return { ...opened, work: { ...work, title, author, clues, extras } };
}
