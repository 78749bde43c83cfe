// The crossword tab's selects, filled from what the server offers.

import { capitalised, offer } from "../dom.js";
import { LOOK } from "./publishing.js";
import { OWN_LIST } from "./word-list.js";

const LABELS = {
  el: "Greek",
  "el-large": "Greek, large",
  en: "English",
  "utf-8-sig": "UTF-8",
  "utf-16": "UTF-16",
  cp1253: "cp1253 (Greek)",
  "iso-8859-7": "iso-8859-7 (Greek)",
  cp1251: "cp1251 (Cyrillic)",
  cp1252: "cp1252 (Western)",
  pdf: "PDF",
  svg: "SVG",
  html: "HTML, to solve offline",
  ipuz: "ipuz",
  puz: ".puz",
  txt: "Text",
  cells: "By cell",
  rows: "By line",
};

const labelled = (names) => names.map((name) => [name, LABELS[name] ?? capitalised(name)]);

export function offerChoices(panel, choices) {
  for (const name of ["encoding", ...LOOK]) offer(panel.field(name), labelled(choices[name]));
  offer(panel.field("words"), [...labelled(choices.words), [OWN_LIST, "Your own…"]], "el");
  offer(panel.field("language"), [["", "As written"], ...Object.entries(choices.language)]);
  offer(panel.field("style"), labelled(choices.styles.map(({ name }) => name)));
  for (const name of ["rows", "columns"]) panel.field(name).max = choices.largest;
}
