"use strict";
const puzzle = JSON.parse(document.getElementById("puzzle").textContent);
const BLOCK = "#";
// A clue that ends in lengths such as (3,5), whose answer people type with its space.
const PHRASE = /\(\d+([-, ]+\d+)+\)$/;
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
// Whether typing, and not a tap or an arrow, has brought the cursor here.
let typing = false;

// Capitals of the same shape, in the order of SCRIPTS. A dot stands where a script has none.
const SCRIPTS = [/\p{Script=Latin}/u, /\p{Script=Greek}/u, /\p{Script=Cyrillic}/u];
const LOOK_ALIKES = ["ABEZHIKMNOPTYXC", "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧ.", "АВЕ.Н.КМ.ОРТУХС"];
const ownScripts = SCRIPTS.filter((script) => script.test(puzzle.rows.join("")));

// Capitals, spelt as in the grid.
function fold(text) {
  const spelt = [...text.normalize("NFC")].map((sign) => puzzle.spellings[sign] ?? sign).join("");
  const bare = spelt.normalize("NFD").replace(/([\u0370-\u03ff])[\u0300-\u036f]+/g, "$1");
  return bare.toUpperCase().normalize("NFC");
}

// The letter itself, or the one of the puzzle's script that looks the same, or else null.
function inOwnScript(letter) {
  const script = SCRIPTS.find((each) => each.test(letter));
  if (!script || ownScripts.includes(script)) return letter;
  const shape = LOOK_ALIKES[SCRIPTS.indexOf(script)].indexOf(letter);
  const twin = LOOK_ALIKES[SCRIPTS.indexOf(ownScripts[0])]?.[shape];
  return twin && twin !== "." ? twin : null;
}

function lettersIn(text) {
  if (blind && [".", BLOCK].includes(text)) return [BLOCK];
  return (fold(text).match(/\p{L}/gu) ?? []).map(inOwnScript);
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
  uncover();
}

// The clue and any message stay at the top of the window, where the browser may put the cell too.
function uncover() {
  const edges = [...document.querySelectorAll("#current, #status:not(:empty)")].map((it) => it.getBoundingClientRect().bottom);
  const hidden = Math.max(0, ...edges) - current.getBoundingClientRect().top;
  if (hidden > 0 && document.activeElement === current) scrollBy(0, -hidden - 4);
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

function resetStatus() {
  status.textContent = inputs.every(isRight) ? puzzle.phrases.solved : "";
}

function changed() {
  resetStatus();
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

// At its first cell even if that is filled, since people type an answer whole.
function goTo(entry) {
  across = entry.across;
  entry.inputs[0].focus();
  highlight();
}

// The cells from this one to the next block, in the direction of typing.
function runFrom(input) {
  const [row, column] = placeOf(input);
  const next = across ? inputAt(row, column + 1) : inputAt(row + 1, column);
  return next ? [input, ...runFrom(next)] : [input];
}

const kept = (input) => input.dataset.kept ?? input.defaultValue;

function typed(input, text) {
  const run = runFrom(input);
  const letters = lettersIn(text);
  for (const each of run) each.value = kept(each);
  if (letters.includes(null)) {
    status.textContent = puzzle.phrases.keyboard;
    return uncover();
  }
  // A grid that was made with no language may have É, which E stands for too.
  const spelt = (letter, answer) => (fold(answer) === letter ? answer : letter);
  letters.slice(0, run.length).forEach((letter, at) => write(run[at], spelt(letter, answerOf(run[at]))));
  if (document.activeElement === input) (run[letters.length] ?? run.at(-1)).focus();
  typing = letters.length < run.length;
}

// A keyboard that composes a word keeps it all in one input, and loses its place if that is
// touched. So that input's text is hidden behind its first letter, and the rest are spread out.
function preview(input, text) {
  const letters = lettersIn(text);
  input.parentElement.dataset.composed = letters[0] ?? "";
  runFrom(input).forEach((each, at) => {
    if (at && !each.readOnly) each.value = letters[at] ?? kept(each);
  });
}

function pressed(event) {
  if (event.isComposing) return;
  const arrow = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] }[event.key];
  if (arrow) {
    across = arrow[0] === 0;
    step(...arrow, true);
    highlight();
  } else if (event.key === "Backspace") {
    if (!current.value || current.readOnly) advance(-1);
    write(current, "");
  } else if (event.key === " ") {
    if (!(typing && PHRASE.test(currentEntry()?.clue))) turn();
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
    typing = false;
    current.tabIndex = 0;
    input.select();
    highlight();
  });
  input.addEventListener("keydown", pressed);
  input.addEventListener("compositionstart", () => (composing = true));
  input.addEventListener("compositionend", (event) => {
    composing = false;
    delete input.parentElement.dataset.composed;
    typed(input, event.data);
  });
  input.addEventListener("input", (event) => {
    if (composing) preview(input, event.data ?? "");
    else if (event.inputType.startsWith("delete")) write(input, "");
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

document.addEventListener("pointerdown", resetStatus);

restore();
changed();
highlight();
