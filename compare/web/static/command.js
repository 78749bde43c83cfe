// The commands tab.

import { Comparison } from "./comparison.js";
import { capitalised, element, plural, randomSeed, sentence, setValue } from "./dom.js";
import { History } from "./history.js";
import { Panel } from "./panel.js";
import { call } from "./server.js";
import { keepSettings } from "./settings.js";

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
    this.history = new History(panel, { sentence: this.input.defaultValue }, (work) =>
      this.#show(work),
    );
    this.comparison = new Comparison(panel, FINDINGS, async (ask) => {
      await this.#parse(ask);
      return { ...this.history.work, timeout: panel.number("timeout") };
    });
    this.#listen();
    keepSettings(panel);
    this.history.start();
    if (this.input.value.trim()) panel.field("parse").click();
  }

  #listen() {
    const { panel, history, input } = this;
    const parse = () => panel.field("parse").click();
    panel.button("parse", "Parsing", (ask) => this.#parse(ask));
    panel.dealer("generate", "Making one up", async (ask) => {
      history.commit({ sentence: (await ask("generate", { seed: randomSeed() })).sentence });
      await this.#parse(ask);
    });
    panel.on("sentence", "keydown", ({ key, isComposing }) => {
      if (key === "Enter" && !isComposing) parse();
    });
    panel.on("sentence", "input", () => history.edit({ sentence: input.value }, "sentence"));
    for (const example of panel.root.querySelectorAll(".examples button")) {
      example.addEventListener("click", () => {
        history.edit({ sentence: example.textContent });
        parse();
        input.scrollIntoView({ block: "nearest" });
      });
    }
    const vocabulary = panel.root.querySelector(".vocabulary");
    vocabulary.parentElement.addEventListener("toggle", () => this.#listWords(vocabulary));
  }

  #show(work) {
    setValue(this.input, work.sentence);
    this.panel.status.state("");
    this.readings.replaceChildren();
    this.comparison.clear();
  }

  async #parse(ask) {
    const { count, readings, reason } = await ask("parse", this.history.work);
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
