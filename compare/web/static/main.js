// The tabs. Each is set up when it is first shown.

import { Commands } from "./command.js";
import { Crossword } from "./crossword/tab.js";
import { Sliding } from "./sliding/tab.js";
import { Sudoku } from "./sudoku.js";

const TABS = { crossword: Crossword, sudoku: Sudoku, sliding: Sliding, command: Commands };
const NAMES = Object.keys(TABS);

const tabOf = (name) => document.getElementById(`${name}-tab`);
const panelOf = (name) => document.getElementById(`${name}-panel`);

function start(choices) {
  const opened = {};
  let current;

  function select(name) {
    current = NAMES.includes(name) ? name : NAMES[0];
    for (const each of NAMES) {
      tabOf(each).ariaSelected = each === current;
      tabOf(each).tabIndex = each === current ? 0 : -1;
      panelOf(each).hidden = each !== current;
    }
    history.replaceState(null, "", `#${current}`);
    opened[current] ??= new TABS[current](panelOf(current), choices[current]);
  }

  for (const name of NAMES) {
    panelOf(name).tabIndex = -1;
    tabOf(name).addEventListener("click", () => {
      select(name);
      // Left on the tab, the focus would take the arrow keys from the puzzle.
      panelOf(name).focus({ preventScroll: true });
    });
  }
  document.querySelector("[role=tablist]").addEventListener("keydown", (event) => {
    const at = NAMES.indexOf(current);
    const target = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (target === undefined || event.altKey) return;
    event.preventDefault();
    select(NAMES.at(target % NAMES.length));
    tabOf(current).focus();
  });
  addEventListener("hashchange", () => select(location.hash.slice(1)));
  select(location.hash.slice(1));
}

try {
  start(await (await fetch("/api/choices")).json());
} catch (error) {
  const failure = document.getElementById("failure");
  failure.textContent = `The page could not start: ${error.message}`;
  failure.hidden = false;
}
