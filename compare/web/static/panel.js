// What every tab has: one task at a time, its progress and Cancel, a message, and field errors.

import { capitalised, element, named, part, sentence } from "./dom.js";
import { call, Refusal } from "./server.js";

export class Panel {
  #task = null;

  constructor(root, puzzle) {
    this.root = root;
    this.puzzle = puzzle;
    const status = part(root, "status");
    for (const name of ["message", "working", "bar", "elapsed", "notes"]) {
      this[name] = status.querySelector(`.${name}`);
    }
    this.field("cancel").addEventListener("click", () => this.#cancel());
    document.addEventListener("keydown", (event) => {
      if (event.key === "Escape" && !root.hidden) this.#cancel();
    });
  }

  field(name) {
    return named(this.root, name);
  }

  /** null if the field holds no number, which the server then refuses by name. */
  number(name) {
    const { value } = this.field(name);
    return value === "" ? null : Number(value);
  }

  on(name, type, listener) {
    this.field(name).addEventListener(type, listener);
  }

  /** A button whose task brings a new puzzle. A second click while that runs does nothing. */
  dealer(name, label, work) {
    this.on(name, "click", () => this.#task?.work === work || this.deal(label, work));
  }

  /** A button whose task is about the puzzle, so it waits for one that is on its way. */
  button(name, label, work) {
    this.on(name, "click", () => {
      const start = () => this.run(label, work);
      if (this.#task?.deals) this.#task.next = start;
      else if (this.#task?.work !== work) start();
    });
  }

  deal(label, work) {
    return this.run(label, work, true);
  }

  /** Run `work(ask)` in place of any other task. `ask(action, fields, onEvent)` calls the server. */
  async run(label, work, deals = false) {
    this.reset();
    const task = { work, deals, control: new AbortController(), origin: document.activeElement };
    this.#task = task;
    this.say(`${label}…`);
    this.#showWorking(true);
    const { signal } = task.control;
    const ask = (action, fields, onEvent) =>
      call(`${this.puzzle}/${action}`, fields, signal, (event) => {
        this.#hear(event);
        onEvent?.(event);
      });
    try {
      await work(ask);
      if (!signal.aborted) task.next?.();
    } catch (error) {
      if (!signal.aborted) this.refuse(error);
    } finally {
      if (this.#task === task) this.#end();
    }
  }

  /** Drop the task and all that was said, since the puzzle has changed. */
  reset() {
    this.#task?.control.abort();
    this.#end();
    this.say("");
    this.notes.replaceChildren();
    for (const error of this.root.querySelectorAll(".error")) error.remove();
    for (const field of this.root.querySelectorAll("[aria-errormessage]")) {
      field.removeAttribute("aria-errormessage");
      field.ariaInvalid = null;
    }
  }

  /** `tone` is good, bad or unsure. */
  say(text, tone = "") {
    this.message.textContent = text;
    this.message.dataset.tone = tone;
  }

  /** For a run that settled nothing, which must never read as "there is no solution". */
  sayUndecided({ solver, outcome, message }, advice = "") {
    const failed = outcome === "wrong" || outcome === "crashed";
    const what = `${failed ? "A solver failed" : "Undecided"}: ${solver}, ${message ?? outcome}`;
    this.say(`${sentence(what)} ${advice}`.trim(), failed ? "bad" : "unsure");
  }

  /** Show the cause beside the field to blame, or else as the message. */
  refuse(error) {
    if (!(error instanceof Refusal)) console.error(error);
    const name = error.field ?? "";
    const control = this.field(name);
    const place =
      control?.closest("label") ?? this.root.querySelector(`[data-field="${CSS.escape(name)}"]`);
    if (!place?.offsetParent) return this.say(sentence(error.message), "bad");
    this.say("");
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

  note(text) {
    this.notes.append(element("li", {}, text));
  }

  #hear({ event, seconds, stage, share, text }) {
    if (event === "note") this.note(text);
    if (event !== "progress") return;
    this.elapsed.textContent = `${seconds.toFixed(1)} s`;
    if (!stage) return;
    this.bar.value = share;
    const doing = `${capitalised(stage)}…`;
    if (this.message.textContent !== doing) this.say(doing);
  }

  #cancel() {
    if (!this.#task) return;
    this.reset();
    this.say("Cancelled.");
  }

  #end() {
    if (this.working.contains(document.activeElement)) this.#task?.origin.focus();
    this.#task = null;
    this.#showWorking(false);
  }

  #showWorking(working) {
    this.working.hidden = !working;
    this.elapsed.textContent = "";
    this.bar.removeAttribute("value");
    this.root.toggleAttribute("data-working", working);
  }
}
