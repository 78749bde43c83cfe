// Compare: each solver's time as it finishes, and then the verdict.

import { element, part, sentence } from "./dom.js";

const TONES = { agree: "good", disagree: "bad", undecided: "unsure" };
const OUTCOME_TONES = { solved: "", unsolvable: "", wrong: "bad", crashed: "bad" };

/** Times span six orders of magnitude, so a bar runs from 10 µs to 100 s on a log scale. */
const barLength = (seconds) => Math.min(1, Math.max(0.02, (Math.log10(seconds) + 5) / 7));

export class Comparison {
  #rows = new Map();

  /** `fields()` describes the puzzle, and may be asynchronous. */
  constructor(panel, fields) {
    const card = part(panel.root, "comparison");
    this.table = card.querySelector("table");
    this.verdict = card.querySelector(".verdict");
    panel.button("compare", "Comparing", async (ask) => {
      this.clear();
      const asked = { ...(await fields()), timeout: panel.number("timeout") };
      const result = await ask("compare", asked, (event) => this.#hear(event)).finally(() =>
        this.#abandon(),
      );
      this.#conclude(result);
      panel.say(result.summary, TONES[result.verdict]);
    });
  }

  clear() {
    this.#rows = new Map();
    this.table.hidden = true;
    this.table.tBodies[0].replaceChildren();
    this.verdict.replaceChildren();
  }

  #hear(event) {
    if (event.event === "solvers") this.#begin(event.names);
    else if (event.event === "run") this.#show(event);
    else return;
    const [next] = this.#unfinished();
    if (next) next.cells[1].textContent = "running…";
  }

  #begin(names) {
    for (const name of names) {
      const cells = [
        element("th", { scope: "row" }, name),
        element("td", {}, "waiting"),
        element("td", { className: "time" }),
      ];
      this.#rows.set(name, element("tr", { className: "unfinished" }, ...cells));
    }
    this.table.tBodies[0].replaceChildren(...this.#rows.values());
    this.table.hidden = false;
    this.table.scrollIntoView({ block: "nearest" });
  }

  #unfinished() {
    return this.table.querySelectorAll(".unfinished");
  }

  #abandon() {
    for (const row of this.#unfinished()) row.cells[1].textContent = "stopped";
  }

  #show({ solver, outcome, message, seconds, time }) {
    const row = this.#rows.get(solver);
    const tone = OUTCOME_TONES[outcome] ?? "unsure";
    row.className = "";
    row.dataset.tone = tone;
    row.cells[1].textContent = tone === "bad" ? `${outcome}: ${message}` : outcome;
    row.cells[2].textContent = time;
    row.style.setProperty("--length", barLength(seconds));
  }

  #conclude({ runs, verdict, finding, reason }) {
    for (const run of runs) this.#show(run);
    this.verdict.dataset.tone = TONES[verdict];
    const account = [finding, reason].filter(Boolean).map(sentence).join(" ");
    this.verdict.replaceChildren(element("b", {}, verdict.toUpperCase()), " ", account);
    this.verdict.scrollIntoView({ block: "nearest" });
  }
}
