// One card. The game's form says what to ask, and the table says what the answers make.
import { stepper } from "../common/controls.js";
import { fill, h } from "../common/dom.js";
import { ask } from "../common/link.js";
import { card as cardFace } from "../common/pieces.js";
import { action, sentence } from "./saying.js";

const PREVIEW_MS = 250;

const holds = (when, cells, rows) => Object.entries(when).every(([column, words]) => words.includes(column === "card" ? rows[0].kind : cells[column]));
const fieldOf = (column, cells, rows, form) => {
  const fields = form.fields.filter((field) => field.column === column);
  return fields.find((field) => holds(field.when, cells, rows)) || fields[0];
};

export function faultWords({ part, column, text }, card, form) {
  const field = fieldOf(column, card.rows[part], card.rows, form);
  return `${field ? field.label.replace(/[^?]$/, "$&:") : ""} ${sentence(text)}`;
}

export function editCard(node, form, card, { taken, done, cancel, remove }) {
  const rows = card.rows.map((cells) => ({ ...cells }));
  const [preview, body] = [h("div.preview", { "aria-live": "polite" }), h("div.stack")];
  let faults = card.faults;
  let timer;

  async function check() {
    const sent = JSON.stringify(rows);
    const answer = await ask("/ui/deck/card", { rows, was: card.was });
    if (taken.includes((rows[0].name || "").trim().toLowerCase())) {
      answer.faults.unshift({ part: 0, column: "name", text: "another card has this name. Give that one more copies instead." });
    }
    if (sent === JSON.stringify(rows)) {
      const { face } = answer;
      fill(preview, face ? cardFace(face) : h("p.hint", `Still to do. ${faultWords(answer.faults[0], answer, form)}`));
    }
    return answer;
  }

  function changed(askAgain) {
    clearTimeout(timer);
    timer = setTimeout(() => check().catch(() => {}), PREVIEW_MS);
    if (!askAgain) return;
    // An answer to a question that no longer applies would be a mistake that nobody can see.
    for (const cells of rows) {
      for (const { column } of form.fields) if (!holds(fieldOf(column, cells, rows, form).when, cells, rows) && column !== "kind") delete cells[column];
    }
    if (!holds(form.further_when, rows[0], rows)) rows.length = 1;
    faults = [];
    draw();
  }

  const finish = (another) => async () => {
    const answer = await check();
    if (!answer.faults.length) return done(answer, another);
    faults = answer.faults;
    draw();
    const first = body.querySelector("[aria-invalid]");
    if (first) first.focus();
  };

  function questions(cells, part) {
    const faultOn = (column) => faults.find((fault) => fault.part === part && fault.column === column);
    const asked = form.fields.filter((field) => field === fieldOf(field.column, cells, rows, form) && (holds(field.when, cells, rows) || faultOn(field.column)));
    const drop = () => {
      rows.splice(part, 1);
      changed(true);
    };
    return [
      part > 0 && h("h2", `${form.further_label} ${part}`),
      asked.map((field) => question(field, cells, part, faultOn(field.column), changed)),
      part > 0 && action(`Remove this ${form.further_label}`, drop, "quiet"),
    ];
  }

  function draw() {
    const focused = document.activeElement.id;
    const addPart = () => {
      rows.push({ ...form.further_row });
      changed(true);
    };
    fill(body, rows.map(questions), form.further_label && holds(form.further_when, rows[0], rows) && action(`Add a ${form.further_label}`, addPart, "quiet"));
    if (focused && document.getElementById(focused)) document.getElementById(focused).focus();
  }

  const buttons = [action("Done", finish(false), "primary"), !remove && action("Next card", finish(true)), action("Cancel", cancel, "quiet"), remove && action("Remove card", remove, "quiet")];
  fill(node, preview, body, h("div.buttons", buttons));
  draw();
  changed(false);
  preview.scrollIntoView();
}

function question({ column, label, takes, hint, choices }, cells, part, fault, changed) {
  const value = cells[column] || "";
  const id = `${column}-${part}`;
  const answer = () => {
    cells[column] = takes === "tick" ? (input.checked ? "yes" : "") : input.value;
    changed(takes === "choice");
  };
  // Old browsers send no "input" from a list or a tick.
  const attributes = { id, "aria-invalid": fault && "true", [takes === "choice" || takes === "tick" ? "onchange" : "oninput"]: answer };
  const words = Object.entries({ ...(value in choices ? {} : { [value]: value || "Choose…" }), ...choices });
  const input = {
    choice: () => h("select", attributes, words.map(([word, plain]) => h("option", { value: word }, plain))),
    tick: () => h("input", { ...attributes, type: "checkbox", checked: Boolean(value) }),
    text: () => h("textarea", { ...attributes, rows: 2 }),
    line: () => h("input", { ...attributes, autocomplete: "off" }),
    number: () => h("input", { ...attributes, autocomplete: "off" }),
  }[takes]();
  if (takes !== "tick") input.value = value;
  return h(
    "div.field",
    takes === "tick" ? h("label.tick", input, label) : [h("label", { for: id }, label), takes === "number" ? stepper(input) : input],
    fault ? h("p.problem", sentence(fault.text)) : hint && h("p.hint", hint),
  );
}
