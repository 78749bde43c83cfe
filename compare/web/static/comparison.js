// Compare: each solver's time as it finishes, and then the verdict.

import { element, listed, part, plural, sentence } from "./dom.js";

const OUTCOMES = { timeout: "out of time" };
const OUTCOME_TONES = { solved: "", unsolvable: "", wrong: "bad", crashed: "bad" };

const toneOf = (outcome) => OUTCOME_TONES[outcome] ?? "unsure";

const names = (runs) => listed(runs.map(({ solver }) => solver));

/** Times span six orders of magnitude, so a bar runs from 10 µs to 100 s on a log scale. */
const barLength = (seconds) => Math.min(1, Math.max(0.02, (Math.log10(seconds) + 5) / 7));

/** What to say of a run that settled nothing, which must never read as "there is no solution". */
export function undecided({ solver, outcome, message }, advice = "") {
  if (toneOf(outcome) === "bad") {
    return [sentence(`A solver failed: ${solver}, ${message ?? outcome}`), "bad"];
  }
  if (outcome !== "timeout")
    return [sentence(`Undecided: ${solver}, ${message ?? outcome}`), "unsure"];
  return [`Undecided: time ran out. Raise “Seconds for each solver”${advice}.`, "unsure"];
}

/**
 * What is established, in a player's words. The tab has its own `words` for `solved` and
 * `unsolvable`, and for what may still be `open` about a puzzle that has a solution.
 */
function established({ verdict, truth, cost, evidence, reason, runs }, words) {
  const conflict = verdict === "disagree" && reason ? sentence(reason) : "";
  if (truth === "unknown") {
    const deniers = runs.filter(({ outcome }) => outcome === "unsolvable");
    const claim = `${names(deniers)} found no solution, but nothing independent confirms that.`;
    return conflict || (deniers.length ? claim : "Nothing is settled.");
  }
  if (truth === "unsolvable") {
    const proof = evidence.truth === "certificate" && reason;
    return `${words.unsolvable}. ${sentence(proof || "independent solvers say so")}`;
  }
  return [
    `${words.solved}.`,
    cost !== null && `The shortest path has ${plural(cost, "move")}.`,
    verdict === "undecided" && words.open,
    conflict,
  ]
    .filter(Boolean)
    .join(" ");
}

/** The heading, its tone, and a sentence on any solver that did not simply answer. */
function standing({ verdict, truth, runs }) {
  const having = (tone) => runs.filter(({ outcome }) => toneOf(outcome) === tone);
  const [failed, unfinished] = [having("bad"), having("unsure")];
  const silent = unfinished.length ? `${names(unfinished)} did not finish. ` : "";
  if (verdict === "disagree") {
    return ["DISAGREE", "bad", `${failed.length ? `${names(failed)} failed. ` : ""}${silent}`];
  }
  if (verdict === "undecided") return ["UNDECIDED", "unsure", silent];
  if (silent) return [`ONLY ${having("").length} OF ${runs.length} ANSWERED`, "unsure", silent];
  // Green would read as good news about a puzzle that cannot be done.
  return ["AGREE", truth === "solved" ? "good" : "", ""];
}

export class Comparison {
  #rows = new Map();

  /** `fields(ask)` gives the puzzle and the timeout, and may be asynchronous. */
  constructor(panel, words, fields) {
    this.words = words;
    const card = part(panel.root, "comparison");
    this.table = card.querySelector("table");
    this.verdict = card.querySelector(".verdict");
    panel.button("compare", "Comparing", async (ask) => {
      this.clear();
      const asked = await fields(ask);
      const result = await ask("compare", asked, (event) => this.#hear(event)).finally(() =>
        this.#abandon(),
      );
      this.#conclude(result);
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
    const tone = toneOf(outcome);
    row.className = "";
    row.dataset.tone = tone;
    row.cells[1].textContent =
      tone === "bad" ? `${outcome}: ${message}` : (OUTCOMES[outcome] ?? outcome);
    row.cells[2].textContent = time;
    row.style.setProperty("--length", barLength(seconds));
  }

  #conclude(result) {
    for (const run of result.runs) this.#show(run);
    const [heading, tone, solvers] = standing(result);
    this.verdict.dataset.tone = tone;
    const found = established(result, this.words);
    this.verdict.replaceChildren(element("b", {}, heading), " ", solvers, found);
    this.verdict.scrollIntoView({ block: "nearest" });
  }
}
