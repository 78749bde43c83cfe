"use strict";
const puzzle = JSON.parse(document.getElementById("puzzle").textContent);
const BLOCK = "#";
const blind = puzzle.variant === "diagramless";
const coded = puzzle.variant === "codeword";
const answers = puzzle.rows.map((row) => [...row]);
const inputs = [...document.querySelectorAll("#grid input")];
const buttons = [...document.querySelectorAll("[data-entries]")];
const status = document.getElementById("status");
const inputAt = (row, column) => document.getElementById(`cell-${row}-${column}`);
const placeOf = (input) => input.id.split("-").slice(1).map(Number);
const answerOf = (input) => answers[placeOf(input)[0]][placeOf(input)[1]];
const entriesOf = (button) => button.dataset.entries.trim().split(" ").map((at) => puzzle.entries[at]);
for (const entry of puzzle.entries) entry.inputs = entry.cells.map((cell) => inputAt(...cell));

let current = inputs[0];
let across = true;
let composing = false;

// Capitals, and Greek ones without accents, as in the grid.
function fold(text) {
  const bare = text.normalize("NFD").replace(/([\u0370-\u03ff])[\u0300-\u036f]+/g, "$1");
  return bare.toUpperCase().normalize("NFC");
}

// In a diagramless puzzle, showing where an entry lies would give the blocks away.
function currentEntry() {
  const through = blind ? [] : puzzle.entries.filter((entry) => entry.inputs.includes(current));
  return through.find((entry) => entry.across === across) ?? through[0];
}

function highlight() {
  const entry = currentEntry();
  if (entry) across = entry.across;
  for (const input of inputs) input.classList.toggle("active", !!entry?.inputs.includes(input));
  for (const button of buttons) button.classList.toggle("active", entriesOf(button).includes(entry));
  const banner = document.getElementById("current");
  if (banner) banner.textContent = entry ? `${across ? "→" : "↓"} ${entry.clue}` : "";
}

function show(input, value) {
  input.value = input.dataset.kept = value;
  input.classList.toggle("block", value === BLOCK);
  input.classList.remove("wrong");
}

function write(input, value) {
  if (input.readOnly) return;
  const alike = coded ? inputs.filter((other) => answerOf(other) === answerOf(input)) : [input];
  for (const each of alike) show(each, value);
  changed();
}

const isRight = (input) => (input.value || BLOCK) === answerOf(input);

function changed() {
  status.textContent = inputs.every(isRight) ? puzzle.phrases.solved : "";
  try {
    localStorage.setItem(puzzle.key, JSON.stringify(inputs.map((input) => input.value)));
  } catch {
    // A browser may deny storage to a local file. The puzzle works without it.
  }
}

function restore() {
  try {
    JSON.parse(localStorage.getItem(puzzle.key))?.forEach((value, at) => show(inputs[at], value));
  } catch {
    // As above.
  }
}

function step(rows, columns, jump) {
  let [row, column] = placeOf(current);
  do {
    row += rows;
    column += columns;
  } while (jump && answers[row]?.[column] && !inputAt(row, column));
  inputAt(row, column)?.focus();
}

const advance = (way) => step(across ? 0 : way, across ? way : 0, false);

function turn() {
  across = !across;
  highlight();
}

function goTo(entry) {
  across = entry.across;
  (entry.inputs.find((input) => !input.value) ?? entry.inputs[0]).focus();
  highlight();
}

function typed(input, text) {
  const marksBlock = blind && [".", BLOCK].includes(text);
  const letters = marksBlock ? [BLOCK] : (fold(text).match(/\p{L}/gu) ?? []);
  input.value = input.dataset.kept ?? input.defaultValue;
  for (const letter of letters) {
    write(current, letter);
    advance(1);
  }
}

function pressed(event) {
  const arrow = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] }[event.key];
  if (arrow) {
    across = arrow[0] === 0;
    step(...arrow, true);
    highlight();
  } else if (event.key === "Backspace") {
    if (!current.value || current.readOnly) advance(-1);
    write(current, "");
  } else if (event.key === " ") {
    turn();
  } else if (event.key === "Enter" && !blind) {
    const count = puzzle.entries.length;
    const at = puzzle.entries.indexOf(currentEntry()) + (event.shiftKey ? count - 1 : 1);
    goTo(puzzle.entries[at % count]);
  } else if (current.readOnly && /^\p{L}$/u.test(event.key) && !event.ctrlKey && !event.metaKey) {
    advance(1);
  } else {
    return;
  }
  event.preventDefault();
}

for (const input of inputs) {
  input.tabIndex = input === current ? 0 : -1;
  input.addEventListener("pointerdown", () => document.activeElement === input && turn());
  input.addEventListener("focus", () => {
    current.tabIndex = -1;
    current = input;
    current.tabIndex = 0;
    input.select();
    highlight();
  });
  input.addEventListener("keydown", pressed);
  // An accent key starts a composition, and the letter comes only when that ends.
  input.addEventListener("compositionstart", () => (composing = true));
  input.addEventListener("compositionend", (event) => {
    composing = false;
    typed(input, event.data);
  });
  input.addEventListener("input", (event) => {
    if (composing) return;
    if (event.inputType.startsWith("delete")) write(input, "");
    else if (!event.inputType.includes("Composition")) typed(input, event.data ?? input.value);
  });
}

for (const button of blind ? [] : buttons) {
  button.addEventListener("click", () => {
    const entries = entriesOf(button);
    goTo(entries[(entries.indexOf(currentEntry()) + 1) % entries.length]);
  });
}

document.getElementById("check").addEventListener("click", () => {
  const wrong = inputs.filter((input) => input.value && !isRight(input));
  for (const input of wrong) input.classList.add("wrong");
  if (!inputs.every(isRight)) status.textContent = `${puzzle.phrases.wrong} ${wrong.length}`;
});

document.getElementById("hint").addEventListener("click", () => {
  write(current, answerOf(current));
  current.focus();
});

document.getElementById("clear").addEventListener("click", () => {
  if (!confirm(puzzle.phrases.sure)) return;
  for (const input of inputs) show(input, input.defaultValue);
  changed();
});

restore();
changed();
highlight();
