// The commands tab. Its work is a sentence, and the last sentence that was `parsed`.

import { Comparison } from "./comparison.js";
import { capitalised, element, plural, randomSeed, sentence } from "./dom.js";
import { Panel } from "./panel.js";
import { call } from "./server.js";
import { State } from "./state.js";

const FINDINGS = {
  solved: "This sentence is understood",
  unsolvable: "This sentence is not understood",
  open: "That no reading is missing is not confirmed.",
};
const ROLE_NAMES = { main: "main object", second: "second object" };

/** Neighbouring words of one role share a label. */
function drawCommand(words) {
  const row = element("ul", { className: "words" });
  for (const { typed, base, role } of words) {
    if (row.lastChild?.dataset.role !== role) {
      const label = element("span", { className: "role" }, ROLE_NAMES[role] ?? role);
      row.append(element("li", {}, label, element("span", { className: "phrase", lang: "ru" })));
      row.lastChild.dataset.role = role;
    }
    const forms = [element("b", {}, typed), element("span", { className: "base" }, base)];
    row.lastChild.lastChild.append(element("span", { className: "word" }, ...forms));
  }
  return row;
}

const drawReading = ({ text, commands }) =>
  element("li", {}, ...commands.map(drawCommand), element("code", { lang: "ru" }, text));

export class Commands {
  constructor(root) {
    const panel = (this.panel = new Panel(root, "command"));
    this.input = panel.field("sentence");
    this.readings = root.querySelector(".readings");
    const blank = { sentence: this.input.defaultValue, parsed: this.input.defaultValue };
    this.state = new State(panel, blank, (...both) => this.#show(...both));
    this.state.bind("sentence");
    this.comparison = new Comparison(panel, FINDINGS, async (ask) => {
      await this.#parse(ask);
      return { sentence: this.state.work.sentence, timeout: panel.number("timeout") };
    });
    this.#listen();
    this.state.start();
  }

  #listen() {
    const { panel, state, input } = this;
    panel.button("parse", "Parsing", (ask) => this.#parse(ask));
    panel.dealer("generate", "Making one up", async (ask) => {
      const { sentence } = await ask("generate", { seed: randomSeed() });
      state.commit({ sentence, parsed: sentence });
    });
    panel.on("sentence", "keydown", ({ key, isComposing }) => {
      if (key === "Enter" && !isComposing) panel.field("parse").click();
    });
    panel.on("sentence", "input", () => panel.reset());
    for (const example of panel.root.querySelectorAll(".examples button")) {
      example.addEventListener("click", () => {
        state.edit({ sentence: example.textContent, parsed: example.textContent });
        input.scrollIntoView({ block: "nearest" });
      });
    }
    const vocabulary = panel.root.querySelector(".vocabulary");
    vocabulary.parentElement.addEventListener("toggle", () => this.#listWords(vocabulary));
  }

  #show(work, changed) {
    if (!changed("sentence")) return;
    this.panel.status.state("");
    this.readings.replaceChildren();
    this.comparison.clear();
    this.panel.check("parse", (ask) => work.sentence === work.parsed && this.#parse(ask));
  }

  async #parse(ask) {
    const typed = this.state.work.sentence;
    this.state.endStep();
    const { count, readings, reason } = await ask("parse", { sentence: typed });
    this.state.amend({ parsed: typed });
    const { status } = this.panel;
    this.readings.replaceChildren(...readings.map(drawReading));
    if (!count) return status.state(sentence(`Not understood: ${reason}`), "bad");
    const cut = count > readings.length ? ` Here are the first ${readings.length}.` : "";
    status.state(`${plural(count, "reading")}.${cut}`, count === 1 ? "good" : "unsure");
  }

  async #listWords(list) {
    if (list.children.length) return;
    try {
      const words = await call("command/words", {});
      const entries = ["verb", "noun", "adjective"].flatMap((part) => [
        element("dt", {}, `${capitalised(part)}s`),
        element("dd", { lang: "ru" }, words[part].join(", ")),
      ]);
      list.replaceChildren(...entries);
    } catch (error) {
      this.panel.refuse(error);
    }
  }
}
