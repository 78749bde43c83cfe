// What a tab says: a standing remark about its puzzle, a passing message, notes and progress.
// A tone is good, bad or unsure.

import { capitalised, element, part, sentence } from "./dom.js";

const WARNINGS = ["bad", "unsure"];

export class Status {
  #standing = { text: "", tone: "" };
  #passing = { text: "", tone: "" };

  constructor(root) {
    const status = part(root, "status");
    for (const name of ["message", "working", "bar", "elapsed", "notes"]) {
      this[name] = status.querySelector(`.${name}`);
    }
    // A button may be a screen away from this line, which then floats at the foot of the window.
    const place = status.querySelector(".place");
    const float = (entries) => {
      const away = entries.at(-1).intersectionRatio < 0.9;
      place.style.minHeight = away ? `${place.offsetHeight}px` : "";
      place.toggleAttribute("data-floating", away && place.offsetParent !== null);
    };
    new IntersectionObserver(float, { threshold: [0, 0.9] }).observe(
      place.querySelector(".marker"),
    );
  }

  /** What is true of the puzzle until it changes. No passing message hides a warning. */
  state(text, tone = "") {
    if (text === this.#standing.text) return;
    this.#standing = { text, tone };
    this.#draw();
  }

  say(text, tone = "") {
    this.#passing = { text, tone };
    this.#draw();
  }

  note(text) {
    this.notes.append(element("li", {}, text));
  }

  /** Drop all but the standing remark. */
  clear() {
    this.say("");
    this.notes.replaceChildren();
  }

  showWorking(working) {
    this.working.hidden = !working;
    this.elapsed.textContent = "";
    this.bar.removeAttribute("value");
  }

  hear({ event, seconds, stage, share, text, field }) {
    // What is said of a field, such as the words that a list leaves out, has a lasting place.
    if (event === "note" && !field) this.note(sentence(text));
    if (event !== "progress") return;
    this.elapsed.textContent = `${seconds.toFixed(1)} s`;
    if (!stage) return;
    this.bar.value = share;
    const doing = `${capitalised(stage)}…`;
    if (this.#passing.text !== doing) this.say(doing);
  }

  #draw() {
    const hidden = this.#passing.text && !WARNINGS.includes(this.#standing.tone);
    const said = [...(hidden ? [] : [this.#standing]), this.#passing].filter(({ text }) => text);
    const spans = said.map(({ text, tone }) => {
      const span = element("span", {}, `${text} `);
      span.dataset.tone = tone;
      return span;
    });
    this.message.replaceChildren(...spans);
  }
}
