// A tab's one state. What is on view, what Undo restores and what the browser keeps all come from it.
//
// work      the puzzle and all that was typed for it: JSON that never changes in place, a step each
// settings  the fields marked `data-keep`, such as a time limit, which Undo leaves alone

import { part, setValue, valueOf } from "./dom.js";
import { recall, store } from "./storage.js";

const MOST_STEPS = 500;
/** In characters. Four tabs share the five million or so that a browser gives a site. */
const ROOM = 400_000;
/** In milliseconds. A replay changes the state at every frame. */
const SAVE_DELAY = 200;

/** The letter of a shortcut, also on a Greek or Russian keyboard. */
const letterOf = ({ key, code }) =>
  (/^[a-z]$/i.test(key) ? key : code.replace("Key", "")).toLowerCase();

export class State {
  #steps;
  #at;
  #run = null;
  #saving = null;
  /** For each field of the work, by name, what it shows. */
  #fields = new Map();

  /** `show(work, changed)` draws the work. `changed(...keys)` says whether any of them is new. */
  constructor(panel, blank, show) {
    Object.assign(this, { panel, show });
    const saved = recall(`${panel.puzzle}/work`);
    this.restored = saved !== null;
    this.#steps = (saved ?? [{}]).map((step) => ({ draft: {}, ...blank, ...step }));
    this.#at = this.#steps.length - 1;
    this.settings = recall(`${panel.puzzle}/settings`) ?? {};
    part(panel.root, "history");
    panel.on("undo", "click", () => this.#travel(-1));
    panel.on("redo", "click", () => this.#travel(1));
    panel.onKey((event) => this.#press(event));
    panel.root.addEventListener("focusout", ({ target }) => {
      if (!target.closest(".grid")) this.endStep();
    });
    addEventListener("pagehide", () => this.#saving && this.#save());
  }

  get work() {
    return this.#steps[this.#at];
  }

  /** Call it once the selects have their options. */
  start() {
    for (const field of this.panel.root.querySelectorAll("[data-keep]")) {
      this.set({ [field.name]: this.settings[field.name] ?? valueOf(field) });
      field.addEventListener("input", () => this.set({ [field.name]: valueOf(field) }));
    }
    this.#draw({});
  }

  /** Change settings, and the fields that show them. */
  set(changes) {
    this.settings = { ...this.settings, ...changes };
    for (const [name, value] of Object.entries(changes)) {
      if (this.panel.field(name)) setValue(this.panel.field(name), value);
    }
    this.#saveSoon();
  }

  /** A text field that is part of the work. Undo takes its typing back a word at a time. */
  bind(name) {
    this.#fields.set(name, (work) => work[name]);
    this.panel.on(name, "beforeinput", ({ target, data }) => {
      if (data === " " || target.selectionStart !== target.selectionEnd) this.endStep();
    });
    this.panel.on(name, "input", ({ target, inputType }) =>
      this.commit({ [name]: target.value }, `${name} ${inputType}`),
    );
  }

  /**
   * Fields that the server must read before they take effect. Until then, what was typed is in
   * `work.draft`. `inEffect(work)` gives each one's value otherwise.
   */
  bindDraft(inEffect) {
    for (const name of Object.keys(inEffect(this.work))) {
      this.#fields.set(name, (work) => work.draft[name] ?? inEffect(work)[name]);
      this.panel.on(name, "input", ({ target }) =>
        this.edit({ draft: { ...this.work.draft, [name]: valueOf(target) } }, name),
      );
    }
  }

  /** What reading the draft gave. Typing it and reading it are one step. */
  takeDraft(changes) {
    const joins = Object.keys(this.work.draft).length && this.#at === this.#steps.length - 1;
    this.endStep();
    if (joins) this.amend({ ...changes, draft: {} });
    else this.commit({ ...changes, draft: {} });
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
    this.#draw(before);
  }

  /** The next change is a step of its own, whatever its run. */
  endStep() {
    this.#run = null;
  }

  /** A change that is nothing to undo, such as a clue that was looked up. */
  amend(changes) {
    const before = this.work;
    this.#steps[this.#at] = { ...before, ...changes };
    this.#draw(before);
  }

  #travel(by) {
    if (!this.#steps[this.#at + by]) return;
    const before = this.work;
    this.panel.reset();
    this.#at += by;
    this.endStep();
    this.#draw(before);
  }

  #press(event) {
    // A setting is not part of the work, so it keeps the browser's own undo.
    const setting = event.target.matches("[type=number][data-keep]");
    if (!(event.ctrlKey || event.metaKey) || event.altKey || setting) return;
    const by = { z: event.shiftKey ? 1 : -1, y: 1 }[letterOf(event)];
    if (!by) return;
    event.preventDefault();
    this.#travel(by);
  }

  #draw(before) {
    const { panel, work } = this;
    this.#saveSoon();
    // A disabled button would lose the focus.
    panel.field("undo").ariaDisabled = this.#at === 0;
    panel.field("redo").ariaDisabled = this.#at === this.#steps.length - 1;
    for (const [name, shown] of this.#fields) setValue(panel.field(name), shown(work));
    this.show(work, (...keys) => keys.some((key) => work[key] !== before[key]));
  }

  #saveSoon() {
    this.#saving ??= setTimeout(() => this.#save(), SAVE_DELAY);
  }

  /** The settings, the work, and as many of the steps before it as there is room for. */
  #save() {
    clearTimeout(this.#saving);
    this.#saving = null;
    const size = (at) => JSON.stringify(this.#steps[at]).length;
    let [first, used] = [this.#at, size(this.#at)];
    while (first > 0 && (used += size(first - 1)) < ROOM) first--;
    store(`${this.panel.puzzle}/settings`, this.settings);
    const kept = store(`${this.panel.puzzle}/work`, this.#steps.slice(first, this.#at + 1));
    document.getElementById("unsaved").hidden = kept;
  }
}
