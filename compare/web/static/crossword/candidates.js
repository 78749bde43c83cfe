// The words that could go in the slot under the cursor, among the letters on view.

import { element, plural } from "../dom.js";
import { Refusal } from "../server.js";
import { inRows, nameOf, openedFor, shown, withWord, wordIn } from "./work.js";

export class Candidates {
  #slot;

  constructor(panel, state, words) {
    Object.assign(this, { panel, state, words });
    this.list = panel.root.querySelector(".candidates");
    panel.button("candidates", "Looking for words", (ask) => this.#find(ask));
  }

  follow(slot) {
    if (slot?.key !== this.#slot?.key) this.clear();
    this.#slot = slot;
    this.panel.field("candidates").textContent = `Words for ${slot ? nameOf(slot) : "a slot"}`;
  }

  clear() {
    this.list.replaceChildren();
  }

  async #find(ask) {
    const [slot, { work }] = [this.#slot, this.state];
    if (!slot) throw new Refusal("put the cursor in a word first");
    const present = wordIn(shown(work), slot);
    const [row, column] = slot.cell;
    const asked = { grid: inRows(work, openedFor(work, slot)), row, column, across: slot.across };
    const words = await this.words.fields();
    const { candidates, more } = await ask("candidates", { ...asked, ...words });
    const others = candidates.filter(({ word }) => word !== present);
    this.list.replaceChildren(...others.map((candidate) => this.#item(slot, candidate)));
    if (!others.length) {
      const advice = "Erase some letters of the words that cross it.";
      return [`No other word fits ${nameOf(slot)}. ${advice}`, "unsure"];
    }
    this.list.scrollIntoView({ block: "nearest" });
    const count = plural(others.length, "word");
    return `${more ? `The best ${count}` : count} for ${nameOf(slot)}. Choose one to keep it.`;
  }

  #item(slot, { word, score, clue }) {
    const parts = [element("b", {}, word), " ", element("span", {}, clue ?? "No clue")];
    const button = element("button", { title: `Score ${score}` }, ...parts);
    button.addEventListener("click", () => {
      this.state.edit(withWord(this.state.work, slot, word));
      this.panel.field("candidates").focus();
    });
    return element("li", {}, button);
  }
}
