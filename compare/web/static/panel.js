// What every tab has: its fields and their errors, and one task at a time, with Cancel.

import { element, named, sentence } from "./dom.js";
import { call, Refusal } from "./server.js";
import { Status } from "./status.js";

export class Panel {
  #task = null;
  #checks = new Map();

  constructor(root, puzzle) {
    this.root = root;
    this.puzzle = puzzle;
    this.status = new Status(root);
    this.on("cancel", "click", () => this.#cancel());
    this.onKey(({ key }) => key === "Escape" && this.#cancel());
  }

  field(name) {
    return named(this.root, name);
  }

  /** A number field's value, or undefined if it may be empty and is. */
  number(name) {
    const { value, validity, min, max } = this.field(name);
    if (!validity.valid) throw new Refusal(`give a whole number from ${min} to ${max}`, name);
    return value === "" ? undefined : Number(value);
  }

  on(name, type, listener) {
    this.field(name).addEventListener(type, listener);
  }

  /** Hears keys wherever the focus is, while this tab is on view. */
  onKey(listener) {
    document.addEventListener("keydown", (event) => {
      if (!this.root.hidden) listener(event);
    });
  }

  /** Whether a new puzzle is on its way. */
  get dealing() {
    return Boolean(this.#task?.deals);
  }

  /** A button whose task brings a new puzzle. A second click starts afresh, with the new settings. */
  dealer(name, label, work) {
    this.on(name, "click", () => this.deal(label, work));
  }

  /** A button whose task is about the puzzle, so it waits for one that is on its way. */
  button(name, label, work) {
    this.on(name, "click", () => {
      const start = () => this.run(label, work);
      if (this.dealing) this.#task.next = start;
      else if (this.#task?.work !== work) start();
    });
  }

  deal(label, work) {
    return this.run(label, work, true);
  }

  /**
   * Run `work(ask)` in place of any other task. `ask(action, fields, onEvent)` calls the server.
   * The work may return what to say: a text, or a text and its tone.
   */
  async run(label, work, deals = false) {
    this.reset();
    const task = { work, deals, control: new AbortController(), origin: document.activeElement };
    this.#task = task;
    this.status.say(`${label}…`);
    this.#showWorking(true);
    const { signal } = task.control;
    const ask = (action, fields, onEvent) =>
      call(`${this.puzzle}/${action}`, fields, signal, (event) => {
        this.status.hear(event);
        onEvent?.(event);
      });
    try {
      const [text = "", tone] = [await work(ask)].flat();
      if (signal.aborted) return;
      this.status.say(text, tone);
      task.next?.();
    } catch (error) {
      if (!signal.aborted) this.refuse(error);
    } finally {
      if (this.#task === task) this.#end();
    }
  }

  /** Run `work(ask)` beside any task, in place of the last check of that name. */
  async check(name, work) {
    this.#checks.get(name)?.abort();
    const control = new AbortController();
    const { signal } = control;
    this.#checks.set(name, control);
    this.root.toggleAttribute("data-checking", true);
    try {
      await work((action, fields) => call(`${this.puzzle}/${action}`, fields, signal));
    } catch (error) {
      if (!signal.aborted) this.refuse(error);
    }
    if (!signal.aborted) this.#checks.delete(name);
    this.root.toggleAttribute("data-checking", this.#checks.size > 0);
  }

  /** Drop the task, its messages and its errors. */
  reset() {
    this.#task?.control.abort();
    this.#end();
    this.status.clear();
    this.#clearErrors();
  }

  /** Show the cause beside the field to blame, or else as the message. */
  refuse(error) {
    if (!(error instanceof Refusal)) console.error(error);
    this.#clearErrors();
    const name = error.field ?? "";
    const control = this.field(name);
    const place =
      control?.closest("label") ?? this.root.querySelector(`[data-field="${CSS.escape(name)}"]`);
    if (!place?.checkVisibility()) return this.status.say(sentence(error.message), "bad");
    this.status.say("");
    const id = `${this.puzzle}-error`;
    const note = element("p", { id, className: "error", role: "alert" }, sentence(error.message));
    // A message is wider than one field of a row, so it goes under the row.
    const below = [...place.parentElement.children].findLast(
      (other) => other.offsetParent && other.offsetTop < place.offsetTop + place.offsetHeight,
    );
    below.after(note);
    control?.setAttribute("aria-errormessage", id);
    control?.setAttribute("aria-invalid", "true");
    note.scrollIntoView({ block: "nearest" });
  }

  /** For a button that changes the board from further down a narrow page. */
  showBoard() {
    this.root.querySelector(".scroller").scrollIntoView({ block: "nearest" });
  }

  #clearErrors() {
    for (const error of this.root.querySelectorAll(".error")) error.remove();
    for (const field of this.root.querySelectorAll("[aria-errormessage]")) {
      field.removeAttribute("aria-errormessage");
      field.ariaInvalid = null;
    }
  }

  #cancel() {
    if (!this.#task) return;
    this.reset();
    this.status.say("Cancelled.");
  }

  #end() {
    if (this.status.working.contains(document.activeElement)) this.#task?.origin.focus();
    this.#task = null;
    this.#showWorking(false);
  }

  #showWorking(working) {
    this.status.showWorking(working);
    this.root.toggleAttribute("data-working", working);
  }
}
