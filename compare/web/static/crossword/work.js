// The work of the crossword tab, and what follows from it. Nothing here touches the page.
//
// cells      the user's own grid, row by row: blocks, empty cells and letters to keep
// fill       the grid as it was last filled; its letters show where `cells` is empty
// clues      the user's own: {key, word, text, lengths}, each written for a word in a slot;
//            `opened` marks one that came with a file
// suggested  by word, the list's or the shipped {text, lengths}
// unplaced   the words that a free-form layout had no room for
// laidOut    the identity of the list that such a layout was made from, or null
// tool       what a click and a key do: blocks, across or down
// designed   the cells as they were dealt, which tells whether the user has changed any
// extras     what an opened file had besides, which goes back into a download

import { chunks } from "../dom.js";

export const BLOCK = "#";
export const EMPTY = ".";

export const isLetter = (cell) => cell !== BLOCK && cell !== EMPTY;

export const cellsOf = (text) => [...text.replaceAll("\n", "")];

export const inRows = ({ columns }, cells) =>
  chunks(cells, columns)
    .map((row) => row.join(""))
    .join("\n");

/** The fields of work that a new grid replaces. */
export function newGrid(text, style) {
  const cells = cellsOf(text);
  const columns = [...text.split("\n")[0]].length;
  const fill = cells.map(() => EMPTY);
  const tool = cells.some(isLetter) ? "across" : "blocks";
  const rest = { extras: { circles: [], given: [] }, unplaced: [], laidOut: null, designed: null };
  return { columns, cells, fill, style, tool, ...rest };
}

export const emptyGrid = (rows, columns) =>
  newGrid(Array(rows).fill(EMPTY.repeat(columns)).join("\n"), "classic");

export const shown = ({ cells, fill }) =>
  cells.map((cell, index) => (cell === EMPTY && isLetter(fill[index]) ? fill[index] : cell));

/** Whether the fill's letters still belong with the blocks and letters that the user has set. */
export const fillFits = ({ cells, fill }) =>
  fill.every(
    (old, at) => old === EMPTY || old === cells[at] || (cells[at] === EMPTY && isLetter(old)),
  );

export const keyOf = ([row, column], across) => `${row} ${column} ${across}`;

/** Across and then down, each by number. */
export function slotsOf({ cells, columns }) {
  const white = (row, column) =>
    column >= 0 && column < columns && (cells[row * columns + column] ?? BLOCK) !== BLOCK;
  const slots = [];
  let number = 0;
  cells.forEach((_, start) => {
    const [row, column] = [Math.floor(start / columns), start % columns];
    const starting = [true, false].flatMap((across) => {
      const open = (by) => (across ? white(row, column + by) : white(row + by, column));
      const indexes = [];
      while (!open(-1) && open(indexes.length)) {
        indexes.push(start + indexes.length * (across ? 1 : columns));
      }
      const cell = [row, column];
      return indexes.length > 1 ? [{ key: keyOf(cell, across), cell, across, indexes }] : [];
    });
    if (starting.length) number++;
    slots.push(...starting.map((slot) => ({ ...slot, number })));
  });
  return slots.sort((one, other) => other.across - one.across);
}

export const nameOf = ({ number, across }) => `${number} ${across ? "across" : "down"}`;

export const wordIn = (letters, { indexes }) => indexes.map((index) => letters[index]).join("");

const couldBe = (one, other) =>
  one.length === other.length &&
  [...one].every((letter, at) => [EMPTY, other[at]].includes(letter) || other[at] === EMPTY);

/** Each slot with its word and clue. A clue follows its word, and is never shown for another. */
export function entriesOf(work) {
  const letters = shown(work);
  const bySlot = Map.groupBy(work.clues, ({ key }) => key);
  const byWord = new Map(work.clues.map((clue) => [clue.word, clue]));
  return slotsOf(work).map((slot) => {
    const word = wordIn(letters, slot);
    const whole = !word.includes(EMPTY);
    // A clue that was written before its answer is not for whatever word a fill has put there.
    const filledIn = whole && word !== wordIn(work.cells, slot);
    const isFor = (clue) => (filledIn ? clue.word === word : couldBe(clue.word, word));
    const own = bySlot.get(slot.key)?.findLast(isFor) ?? (whole ? byWord.get(word) : undefined);
    const suggested = work.suggested[word];
    const text = (own ?? suggested)?.text ?? "";
    return { ...slot, word, whole, own, text, lengths: own?.lengths ?? suggested?.lengths };
  });
}

/** For another grid, in which a clue belongs to no slot until its word turns up. */
export const looseClues = ({ clues }) =>
  clues.filter(({ text }) => text).map((clue) => ({ ...clue, key: null }));

/** The letters of a word that the user has clued are kept, so that no fill takes it away. */
export function withClue(work, { key, word, indexes, own, lengths }, text) {
  const [cells, letters] = [[...work.cells], shown(work)];
  for (const index of indexes) cells[index] = letters[index];
  const others = work.clues.filter((clue) => clue !== own || clue.key !== key);
  return { cells, clues: [...others, { key, word, text, lengths }] };
}

/** The letters on view, less those that another word for this slot may replace. */
export function openedFor(work, slot) {
  const letters = shown(work);
  if (wordIn(letters, slot).includes(EMPTY)) return letters;
  const kept = slotsOf(work).filter((each) => !wordIn(work.cells, each).includes(EMPTY));
  const others = kept.filter(({ key }) => key !== slot.key);
  // A slot that is kept whole gives up its own letters, but none of a kept word that crosses it.
  const stays = (index) =>
    others.length === kept.length || others.some(({ indexes }) => indexes.includes(index));
  for (const index of slot.indexes) letters[index] = stays(index) ? work.cells[index] : EMPTY;
  return letters;
}

export function withWord(work, { indexes }, word) {
  const [cells, fill] = [[...work.cells], [...work.fill]];
  indexes.forEach((index, at) => {
    cells[index] = word[at];
    if (fill[index] !== EMPTY) fill[index] = word[at];
  });
  return { cells, fill };
}
