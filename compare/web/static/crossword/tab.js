// The crossword tab: its buttons, and keeping its parts in step with the work.

import { Comparison } from "../comparison.js";
import { plural, randomSeed, sentence, setValue } from "../dom.js";
import { History } from "../history.js";
import { Panel } from "../panel.js";
import { Player } from "../player.js";
import { Refusal } from "../server.js";
import { keepSettings } from "../settings.js";
import { watch } from "../watch.js";
import { Candidates } from "./candidates.js";
import { offerChoices } from "./choices.js";
import { ClueList } from "./clues.js";
import { Editor } from "./editor.js";
import { download, open } from "./publishing.js";
import { WordList } from "./word-list.js";
import {
  BLOCK,
  cellsOf,
  EMPTY,
  entriesOf,
  fillFits,
  inRows,
  isLetter,
  looseClues,
  newGrid,
  shown,
  withClue,
} from "./work.js";

const FINDINGS = { solved: "This grid has a fill", unsolvable: "This grid has no fill from this list" };
const SIDES = ["rows", "columns"];
const HEADING = ["title", "author"];

const emptyGrid = (rows, columns) =>
  newGrid(Array(rows).fill(EMPTY.repeat(columns)).join("\n"), "classic");

export class Crossword {
  #seed = 0;
  /** The letters that Watch has on view. */
  #watched = [];

  constructor(root, choices) {
    this.choices = choices;
    const panel = (this.panel = new Panel(root, "crossword"));
    const blank = { ...emptyGrid(12, 12), title: "", author: "", clues: [], suggested: {} };
    const history = (this.history = new History(panel, blank, (...both) => this.#show(...both)));
    this.words = new WordList(panel, choices.largest_upload, () => this.#changedWords());
    this.clues = new ClueList(root, this);
    this.candidates = new Candidates(panel, history, this.words);
    this.editor = new Editor(panel, history, this.words, (slot) => {
      this.clues.follow(slot);
      this.candidates.follow(slot);
    });
    this.player = new Player(panel, () => {
      this.editor.draw();
      panel.field("watch").focus();
    });
    this.comparison = new Comparison(panel, FINDINGS, () => this.#forSolvers());
    offerChoices(panel, choices);
    keepSettings(panel);
    this.#listenToButtons();
    this.#listenToFields();
    this.#suggestSize();
    this.words.examine();
    history.start();
    if (!history.restored) panel.field("design").click();
  }

  get work() {
    return this.history.work;
  }

  chose(entry) {
    this.editor.goTo(entry);
  }

  wrote(entry, text) {
    this.history.edit(withClue(this.work, entry, text), `clue ${entry.key}`);
  }

  #listenToButtons() {
    const { panel, history } = this;
    panel.button("fill", "Filling", (ask) => this.#fill(ask, false));
    panel.button("another", "Filling", (ask) => this.#fill(ask, true));
    panel.dealer("design", "Designing a grid", (ask) => this.#design(ask));
    panel.button("watch", "Recording the search", (ask) => this.#watch(ask));
    panel.button("download", "Writing the file", (ask) => this.#download(ask));
    panel.dealer("empty", "Emptying the grid", async () => {
      history.commit({ ...emptyGrid(...this.#size()), clues: looseClues(this.work) });
      this.editor.use("blocks");
      panel.showBoard();
    });
    panel.on("unletter", "click", () => {
      const cells = this.work.cells.map((cell) => (cell === BLOCK ? cell : EMPTY));
      history.edit({ cells, fill: cells.map(() => EMPTY) });
      panel.showBoard();
    });
  }

  #listenToFields() {
    const { panel, history } = this;
    for (const name of [...SIDES, "blocks", "style"]) {
      panel.on(name, "change", () => panel.status.say("Press New grid to use these settings."));
      panel.on(name, "keydown", ({ key }) => key === "Enter" && panel.field("design").click());
    }
    panel.on("style", "change", () => this.#suggestSize());
    for (const name of HEADING) {
      panel.on(name, "input", ({ target }) => history.commit({ [name]: target.value }, name));
    }
    panel.on("puzzle", "change", ({ target }) => {
      const [file] = target.files;
      target.value = "";
      if (file) panel.deal("Opening", (ask) => this.#open(ask, file));
    });
  }

  /** A side that is left empty is the style's own. */
  #suggestSize() {
    const { panel, choices } = this;
    const { size } = choices.styles.find(({ name }) => name === panel.field("style").value);
    SIDES.forEach((name, at) => (panel.field(name).placeholder = size[at]));
  }

  #size() {
    return SIDES.map((name) => this.panel.number(name) ?? Number(this.panel.field(name).placeholder));
  }

  #show(work, before) {
    const entries = entriesOf(work);
    for (const name of HEADING) setValue(this.panel.field(name), work[name]);
    this.clues.show(entries);
    const words = new Set(entries.map(({ word }) => word));
    this.words.showUnplaced(work.unplaced.filter((word) => !words.has(word)));
    if (["cells", "fill", "extras"].some((name) => work[name] !== before?.[name])) {
      this.#forgetFindings();
      this.editor.show(work);
    }
    const doubt = "The words that cross your change may be no words. Fill finds new ones.";
    this.panel.status.state(fillFits(work) ? "" : doubt, "unsure");
    this.#suggestClues(entries, ({ word }) => !(word in work.suggested));
  }

  #forgetFindings() {
    this.player.close();
    this.comparison.clear();
    this.candidates.clear();
  }

  #changedWords() {
    this.#forgetFindings();
    this.editor.draw();
    this.#suggestClues(entriesOf(this.work), () => true);
  }

  /** Look up the `wanted` entries' clues. One that the present list lacks stays as it was. */
  #suggestClues(entries, wanted) {
    const whole = entries.filter((entry) => entry.whole);
    const lacking = whole.filter((entry) => !entry.own && wanted(entry));
    this.panel.check("clues", async (ask) => {
      if (!lacking.length) return;
      // All the answers go, so that no clue gives one of them away.
      const asked = { answers: whole.map(({ word }) => word), style: this.work.style };
      const { clues } = await ask("clues", { ...asked, ...(await this.words.fields(true)) });
      const suggested = { ...this.work.suggested };
      for (const { word } of lacking) suggested[word] = clues[word] ?? suggested[word] ?? { text: "" };
      this.history.amend({ suggested });
    });
  }

  async #forSolvers() {
    const grid = inRows(this.work, this.work.cells);
    return { grid, timeout: this.panel.number("timeout"), ...(await this.words.fields()) };
  }

  async #design(ask) {
    const { panel, words } = this;
    const [[rows, columns], style] = [this.#size(), panel.field("style").value];
    const asked = { rows, columns, style, blocks: panel.number("blocks"), seed: randomSeed() };
    const { grid, clues, unplaced } = await ask("design", { ...asked, ...(await words.fields()) });
    const laidOut = style === "freeform" ? words.identity : null;
    const found = { suggested: clues, unplaced, laidOut };
    this.history.commit({ ...newGrid(grid, style), ...found, clues: looseClues(this.work) });
    this.editor.use(laidOut ? "across" : "blocks");
    if (!laidOut) return "Change the grid as you like, then press Fill.";
    if (!words.leftOut) return ["Your words are laid out.", "good"];
    return [`Your words are laid out, but for ${plural(words.leftOut, "entry", "entries")}.`, "unsure"];
  }

  async #fill(ask, another) {
    const { panel, work } = this;
    const freeform = panel.field("style").value === "freeform";
    if (freeform && (another || work.laidOut !== this.words.identity)) return this.#design(ask);
    if (!work.cells.includes(EMPTY)) return "Every letter is kept. Erase some, to have them filled.";
    if (another) this.#seed++;
    const asked = { style: work.style, seed: this.#seed, timeout: panel.number("patience") };
    const from = async (cells) =>
      ask("fill", { ...asked, grid: inRows(work, cells), ...(await this.words.fields()) });
    // Where some letters of a fill were erased, the rest stay if they can.
    const letters = shown(work);
    const mend = !another && fillFits(work) && letters.includes(EMPTY) && work.fill.some(isLetter);
    const mended = mend && (await from(letters));
    return this.#takeFill(mended.fill ? mended : await from(work.cells));
  }

  #takeFill({ outcome, fill, clues, message, marks, advice }) {
    const { panel, editor, work } = this;
    const same = fill === inRows(work, shown(work)) ? " It is the same fill as before." : "";
    this.player.close();
    if (fill) {
      this.history.commit({ fill: cellsOf(fill), suggested: clues });
      if (editor.tool === "blocks") editor.use("across");
    } else if (outcome === "unsolvable") {
      // The answer is about the kept letters, so an older fill must not stand beside it.
      this.history.commit({ fill: work.cells.map(() => EMPTY) });
    }
    editor.draw();
    editor.grid.mark(marks, "blamed");
    for (const change of advice) panel.status.note(`Try ${change}.`);
    return [sentence(message) + same, { solved: "good", unsolvable: "bad" }[outcome] ?? "unsure"];
  }

  async #watch(ask) {
    const result = await ask("watch", await this.#forSolvers());
    const draw = (letters) => this.editor.draw((this.#watched = letters));
    return watch(result, { player: this.player, grid: this.editor.grid, draw });
  }

  /** What is on view is what is saved, so a fill that Watch has reached becomes the fill. */
  async #download(ask) {
    if (this.player.open) {
      const fill = this.work.cells.map((cell, index) => this.#watched[index] ?? cell);
      if (fill.includes(EMPTY)) {
        throw new Refusal("Watch shows no whole fill: play it to one, or close it", "format");
      }
      this.history.commit({ fill });
    }
    return download(ask, this.panel, this.work, this.words);
  }

  async #open(ask, file) {
    const { panel, words } = this;
    const encoding = panel.field("encoding").value;
    const opened = await open(ask, file, this.choices.largest_upload, encoding);
    const { work, language, variant, lost } = opened;
    const listed = panel.field("words");
    if (language && !words.own && !listed.value.startsWith(language)) listed.value = language;
    panel.field("style").value = work.style;
    panel.field("variant").value = variant;
    this.#suggestSize();
    this.history.commit({ ...work, laidOut: words.identity });
    this.editor.use("across");
    panel.showBoard();
    if (!lost.length) return [`Opened ${file.name}.`, "good"];
    return [`Opened ${file.name}, without ${lost.join("; ")}.`, "unsure"];
  }
}
