// The commands tab.

import { Comparison } from "./comparison.js";
import { Panel } from "./panel.js";
import { capitalised, element, plural, randomSeed, sentence } from "./dom.js";
import { call } from "./server.js";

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
    this.comparison = new Comparison(panel, () => ({ sentence: this.input.value }));
    const parse = () => panel.field("parse").click();
    panel.button("parse", "Parsing", (ask) => this.#parse(ask));
    panel.dealer("generate", "Making one up", async (ask) => {
      this.#write((await ask("generate", { seed: randomSeed() })).sentence);
      await this.#parse(ask);
    });
    panel.on("sentence", "keydown", ({ key, isComposing }) => {
      if (key === "Enter" && !isComposing) parse();
    });
    panel.on("sentence", "input", () => {
      panel.reset();
      this.#forget();
    });
    for (const example of root.querySelectorAll(".examples button")) {
      example.addEventListener("click", () => {
        panel.reset();
        this.#write(example.textContent);
        parse();
        this.input.scrollIntoView({ block: "nearest" });
      });
    }
    const vocabulary = root.querySelector(".vocabulary");
    vocabulary.parentElement.addEventListener("toggle", () => this.#listWords(vocabulary));
    parse();
  }

  #forget() {
    this.readings.replaceChildren();
    this.comparison.clear();
  }

  #write(text) {
    this.input.value = text;
    this.#forget();
  }

  async #parse(ask) {
    const { count, readings, reason } = await ask("parse", { sentence: this.input.value });
    this.readings.replaceChildren(...readings.map(drawReading));
    if (!count) return this.panel.say(sentence(`Not understood: ${reason}`), "bad");
    const cut = count > readings.length ? ` Here are the first ${readings.length}.` : "";
    this.panel.say(`${plural(count, "reading")}.${cut}`, count === 1 ? "good" : "unsure");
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
