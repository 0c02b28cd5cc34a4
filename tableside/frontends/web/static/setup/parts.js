// What several set-up pages are made of.
import { h } from "../common/dom.js";
import { action, attempt } from "./saying.js";

export const row = (title, hint, ...beside) => h("section.row", h("div", h("h3", title), hint && h("p.hint", hint)), beside);

export function printable(title, path) {
  const link = (paper) => h("a.button", { href: `${path}?paper=${paper.toLowerCase()}`, download: true }, paper);
  return row(title, "", h("div.buttons", link("A4"), link("Letter")));
}

export function fileButton(label, accept, take) {
  // It is emptied afterwards, so that the same file can be picked again.
  const onchange = () => picker.files.length && attempt(() => take(picker.files[0])).then(() => (picker.value = ""));
  const picker = h("input", { type: "file", accept, hidden: true, onchange });
  return [action(label, () => picker.click()), picker];
}
