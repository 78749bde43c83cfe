// A tab's work, kept in the browser, with undo and redo. Work is JSON, and never changes in place.

import { part } from "./dom.js";
import { recall, store } from "./storage.js";

const MOST_STEPS = 500;
/** In characters. Four tabs share the five million or so that a browser gives a site. */
const ROOM = 400_000;

/** The letter of a shortcut, also on a Greek or Russian keyboard. */
const letterOf = ({ key, code }) =>
  (/^[a-z]$/i.test(key) ? key : code.replace("Key", "")).toLowerCase();

export class History {
  #steps;
  #at;
  #run = null;

  /** `show(work, before)` draws the work. At the start, `before` is null. */
  constructor(panel, blank, show) {
    Object.assign(this, { panel, show, key: `${panel.puzzle}/work` });
    const saved = recall(this.key);
    this.restored = saved !== null;
    this.#steps = saved ?? [blank];
    this.#at = this.#steps.length - 1;
    part(panel.root, "history");
    panel.on("undo", "click", () => this.#travel(-1));
    panel.on("redo", "click", () => this.#travel(1));
    panel.onKey((event) => this.#press(event));
  }

  get work() {
    return this.#steps[this.#at];
  }

  start() {
    this.#draw(null);
  }

  /** The user's own change, which makes any task in progress pointless. */
  edit(changes, run = null) {
    this.panel.reset();
    this.commit(changes, run);
  }

  /** One step to undo. Changes in a row with the same `run`, such as a field's name, share one. */
  commit(changes, run = null) {
    const before = this.work;
    const work = { ...before, ...changes };
    if (JSON.stringify(work) !== JSON.stringify(before)) {
      const joins = run !== null && run === this.#run;
      this.#steps = [...this.#steps.slice(0, this.#at + !joins), work].slice(-MOST_STEPS);
      this.#at = this.#steps.length - 1;
      this.#run = run;
    }
    this.#changed(before);
  }

  /** Add what was found out about the work, which is nothing to undo. */
  amend(changes) {
    const before = this.work;
    this.#steps[this.#at] = { ...before, ...changes };
    this.#changed(before);
  }

  #travel(by) {
    if (!this.#steps[this.#at + by]) return;
    const before = this.work;
    this.panel.reset();
    this.#at += by;
    this.#run = null;
    this.#changed(before);
  }

  #press(event) {
    // A setting is not part of the work, so it keeps the browser's own undo.
    const setting = event.target.matches("textarea[data-keep], [type=number]");
    if (!(event.ctrlKey || event.metaKey) || event.altKey || setting) return;
    const by = { z: event.shiftKey ? 1 : -1, y: 1 }[letterOf(event)];
    if (!by) return;
    event.preventDefault();
    this.#travel(by);
  }

  #changed(before) {
    this.#save();
    this.#draw(before);
  }

  #draw(before) {
    // A disabled button would lose the focus.
    this.panel.field("undo").ariaDisabled = this.#at === 0;
    this.panel.field("redo").ariaDisabled = this.#at === this.#steps.length - 1;
    this.show(this.work, before);
  }

  /** The work, and as many of the steps before it as there is room for. */
  #save() {
    const size = (at) => JSON.stringify(this.#steps[at]).length;
    let [first, used] = [this.#at, size(this.#at)];
    while (first > 0 && (used += size(first - 1)) < ROOM) first--;
    const kept = store(this.key, this.#steps.slice(first, this.#at + 1));
    document.getElementById("unsaved").hidden = kept;
  }
}
