// The crossword tab: it keeps its parts in step with the work.

import { Comparison } from "../comparison.js";
import { plural } from "../dom.js";
import { Panel } from "../panel.js";
import { Player } from "../player.js";
import { Refusal } from "../server.js";
import { State } from "../state.js";
import { watch } from "../watch.js";
import { Candidates } from "./candidates.js";
import { offerChoices } from "./choices.js";
import { ClueList } from "./clues.js";
import { Editor } from "./editor.js";
import { Filling } from "./filling.js";
import { download, open } from "./publishing.js";
import { WordList } from "./word-list.js";
import { EMPTY, emptyGrid, entriesOf, fillFits, inRows, withClue } from "./work.js";

const FINDINGS = {
  solved: "This grid has a fill",
  unsolvable: "This grid has no fill from this list",
};

export class Crossword {
  /** The letters that Watch has on view. */
  #watched = [];

  constructor(root, choices) {
    this.choices = choices;
    const panel = (this.panel = new Panel(root, "crossword"));
    const blank = { ...emptyGrid(12, 12), title: "", author: "", clues: [], suggested: {} };
    const state = (this.state = new State(panel, blank, (...both) => this.#show(...both)));
    this.words = new WordList(panel, choices.largest_upload, () => this.#changedWords());
    this.clues = new ClueList(root, this);
    this.candidates = new Candidates(panel, state, this.words);
    this.editor = new Editor(panel, state, this.words, (slot) => {
      this.clues.follow(slot);
      this.candidates.follow(slot);
    });
    this.player = new Player(panel, () => {
      this.editor.draw();
      panel.field("watch").focus();
    });
    this.comparison = new Comparison(panel, FINDINGS, () => this.#forSolvers());
    offerChoices(panel, choices);
    this.filling = new Filling(this);
    this.#listen();
    state.start();
    this.filling.suggestSize();
    this.words.examine();
    if (!state.restored) panel.field("design").click();
  }

  get work() {
    return this.state.work;
  }

  chose(entry) {
    this.editor.goTo(entry);
  }

  wrote(entry, text) {
    this.state.edit(withClue(this.work, entry, text), `clue ${entry.key}`);
  }

  #listen() {
    const { panel, state } = this;
    panel.button("watch", "Recording the search", (ask) => this.#watch(ask));
    panel.button("download", "Writing the file", (ask) => this.#download(ask));
    for (const name of ["title", "author"]) state.bind(name);
    panel.on("puzzle", "change", ({ target }) => {
      const [file] = target.files;
      target.value = "";
      if (file) panel.deal("Opening", (ask) => this.#open(ask, file));
    });
  }

  #show(work, changed) {
    const entries = entriesOf(work);
    this.clues.show(entries);
    const words = new Set(entries.map(({ word }) => word));
    this.words.showUnplaced(work.unplaced.filter((word) => !words.has(word)));
    const newLetters = changed("cells", "fill", "extras");
    if (newLetters) this.#forgetFindings();
    this.editor.show(work, newLetters);
    this.lookingUp = this.panel.check("clues", (ask) => this.#lookUpClues(ask, entries));
  }

  #forgetFindings() {
    this.player.close();
    this.comparison.clear();
    this.candidates.clear();
    const doubt = "The words that cross your change may be no words. Fill finds new ones.";
    this.panel.status.state(fillFits(this.work) ? "" : doubt, "unsure");
  }

  #changedWords() {
    this.state.set({ newList: true });
    this.#show(this.work, () => true);
  }

  /** Those that are lacking, or all for a new list. One that the list lacks stays as it was. */
  async #lookUpClues(ask, entries) {
    const { state, work } = this;
    const { newList } = state.settings;
    const whole = entries.filter((entry) => entry.whole);
    const wanted = whole.filter(({ own, word }) => newList || !(own || word in work.suggested));
    if (!wanted.length) return state.set({ newList: false });
    // All the answers go, so that no clue gives one of them away.
    const asked = { answers: whole.map(({ word }) => word), style: work.style };
    const { clues, listed } = await ask("clues", { ...asked, ...(await this.words.fields(true)) });
    const suggested = { ...work.suggested };
    for (const { word } of wanted) suggested[word] = clues[word] ?? suggested[word] ?? { text: "" };
    if (!newList) return state.amend({ suggested });
    // The latest clue wins. One that was typed here is later than any that the list had before.
    const yields = ({ word, opened }) =>
      listed.includes(word) && (opened || clues[word].text !== work.suggested[word]?.text);
    state.set({ newList: false });
    state.commit({ suggested, clues: work.clues.filter((clue) => !yields(clue)) });
    const count = entriesOf(this.work).filter(({ text }, at) => text !== entries[at].text).length;
    if (count) this.panel.status.note(`This list changed ${plural(count, "clue")}. ↶ undoes that.`);
  }

  async #forSolvers() {
    const grid = inRows(this.work, this.work.cells);
    return { grid, timeout: this.panel.number("timeout"), ...(await this.words.fields()) };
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
      this.state.commit({ fill });
    }
    await this.lookingUp;
    return download(ask, this.panel, this.work, this.words);
  }

  async #open(ask, file) {
    const { panel, state, words } = this;
    const { encoding, words: listed } = state.settings;
    const opened = await open(ask, file, this.choices.largest_upload, encoding);
    const { work, language, variant, lost } = opened;
    if (language && !words.own && !listed.startsWith(language)) state.set({ words: language });
    state.set({ style: work.style, variant, newList: false, newShape: false });
    this.filling.suggestSize();
    const laidOut = work.style === "freeform" ? words.identity : null;
    state.commit({ ...work, laidOut, tool: "across" });
    panel.showBoard();
    if (!lost.length) return [`Opened ${file.name}.`, "good"];
    return [`Opened ${file.name}, without ${lost.join("; ")}.`, "unsure"];
  }
}
