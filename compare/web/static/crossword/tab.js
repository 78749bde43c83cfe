// The crossword tab: it keeps its parts in step with the work.

import { Comparison } from "../comparison.js";
import { setValue } from "../dom.js";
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
import { Filling } from "./filling.js";
import { download, open } from "./publishing.js";
import { WordList } from "./word-list.js";
import { EMPTY, emptyGrid, entriesOf, fillFits, inRows, withClue } from "./work.js";

const FINDINGS = {
  solved: "This grid has a fill",
  unsolvable: "This grid has no fill from this list",
};
const HEADING = ["title", "author"];

export class Crossword {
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
    this.filling = new Filling(this);
    this.#listen();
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

  #listen() {
    const { panel, history } = this;
    panel.button("watch", "Recording the search", (ask) => this.#watch(ask));
    panel.button("download", "Writing the file", (ask) => this.#download(ask));
    for (const name of HEADING) {
      panel.on(name, "input", ({ target }) => history.commit({ [name]: target.value }, name));
    }
    panel.on("puzzle", "change", ({ target }) => {
      const [file] = target.files;
      target.value = "";
      if (file) panel.deal("Opening", (ask) => this.#open(ask, file));
    });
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
    this.#suggestClues(entries, ({ word }) => !(word in work.suggested));
  }

  #forgetFindings() {
    this.player.close();
    this.comparison.clear();
    this.candidates.clear();
    const doubt = "The words that cross your change may be no words. Fill finds new ones.";
    this.panel.status.state(fillFits(this.work) ? "" : doubt, "unsure");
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
      for (const { word } of lacking) {
        suggested[word] = clues[word] ?? suggested[word] ?? { text: "" };
      }
      this.history.amend({ suggested });
    });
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
    this.filling.suggestSize();
    this.history.commit({ ...work, laidOut: work.style === "freeform" ? words.identity : null });
    this.editor.use("across");
    panel.showBoard();
    if (!lost.length) return [`Opened ${file.name}.`, "good"];
    return [`Opened ${file.name}, without ${lost.join("; ")}.`, "unsure"];
  }
}
