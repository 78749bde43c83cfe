// Small helpers. Children given as strings become text nodes, so text is never read as markup.

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Replace a panel's placeholder with a copy of the template of that name. */
export function part(panel, name) {
  const copy = document.getElementById(name).content.firstElementChild.cloneNode(true);
  panel.querySelector(`[data-part=${name}]`).replaceWith(copy);
  return copy;
}

export const named = (parent, name) => parent.querySelector(`[name="${CSS.escape(name)}"]`);

/** Set a select's options from [value, label] pairs, keeping its choice if that is still there. */
export function offer(select, pairs, chosen = select.value) {
  select.replaceChildren(...pairs.map(([value, label]) => new Option(label, value)));
  if (pairs.some(([value]) => String(value) === chosen)) select.value = chosen;
}

export const valueOf = (field) => (field.type === "checkbox" ? field.checked : field.value);

/** Assigning a field its own value would still move the caret. */
export function setValue(field, value) {
  if (field.type === "checkbox") field.checked = value;
  else if (field.value !== String(value)) field.value = value;
}

export const figure = (number) => number.toLocaleString("en");

export const plural = (count, noun) => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;

export const listed = (names) => new Intl.ListFormat("en-GB").format(names);

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const sentence = (text) => capitalised(text) + (/[.!?]$/.test(text) ? "" : ".");

export const randomSeed = () => Math.floor(Math.random() * 2 ** 30);

export const chunks = (items, size) =>
  Array.from({ length: items.length / size }, (_, at) => items.slice(at * size, (at + 1) * size));

/** Rows down and columns across, for each arrow key. */
export const ARROWS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};
