// The list of decks.
import { fill, h } from "../common/dom.js";
import { ask, LONG_WORK_MS } from "../common/link.js";
import { editDeck, resumeEditing } from "./editor.js";
import { fileButton, row } from "./parts.js";
import { action, say } from "./saying.js";

export const decks = { title: "Decks", open: list };

async function list(node) {
  const { decks: all, form } = await ask("/ui/decks");
  const place = { node, form, leave: () => list(node) };
  if (resumeEditing(place)) return;
  const picker = fileButton("Upload a deck", ".csv,.tsv,.txt,.xlsx,.ods,text/csv", (file) => nameUpload(place, all, file));
  const start = () => editDeck(place, { name: unusedName(all), draft: { cards: [], open: false } });
  fill(
    node,
    h("div.buttons", action("New deck", start, "primary"), picker),
    h("p.hint", "A game keeps the deck that it started with. Changes count from the next one."),
    all.map((deck) => listed(place, all, deck)),
  );
}

const stored = (all, name) => all.find((deck) => deck.stored && deck.name.toLowerCase() === name.trim().toLowerCase());

function unusedName(all, number = 1) {
  const name = number > 1 ? `Our cards ${number}` : "Our cards";
  return stored(all, name) ? unusedName(all, number + 1) : name;
}

function listed(place, all, deck) {
  const query = deck.stored || deck.spare ? `?name=${encodeURIComponent(deck.name)}` : "";
  async function remove() {
    if (!confirm(`Delete '${deck.name}'? Download it first if you may want it again.`)) return;
    await ask("/ui/deck/delete", { name: deck.name });
    await place.leave();
  }
  async function edit() {
    const { draft, stamp } = await ask(`/ui/deck${query}`, undefined, LONG_WORK_MS);
    editDeck(place, deck.stored ? { name: deck.name, draft, replaces: { name: deck.name, stamp } } : { name: unusedName(all), draft });
  }
  return row(
    deck.name,
    deck.summary,
    h(
      "div.buttons",
      action(deck.stored ? "Edit" : "Edit a copy", edit),
      h("a.button", { href: `/ui/deck.csv${query}`, download: true }, "Download"),
      deck.stored && action("Delete", remove, "quiet"),
    ),
  );
}

function nameUpload(place, all, file) {
  // Downloading it again makes "Ours (1).csv", which is still Ours.
  const name = h("input", { value: file.name.replace(/( ?\(\d+\))?\.[^.]*$/, ""), maxlength: 60 });
  const warning = h("p.problem");
  const warn = () => fill(warning, stored(all, name.value) && "This replaces the stored deck of that name.");
  name.addEventListener("input", warn);
  warn();
  fill(
    place.node,
    h("label.field", "What is this deck called?", name),
    warning,
    h("div.buttons", action("Upload", () => upload(place, file, name.value, stored(all, name.value)), "primary"), action("Cancel", place.leave, "quiet")),
  );
}

async function upload(place, file, name, replaces) {
  try {
    const { said } = await ask(`/ui/deck.csv?${new URLSearchParams({ name, stamp: replaces ? replaces.stamp : "" })}`, file, LONG_WORK_MS);
    await place.leave();
    say(said);
  } catch (error) {
    const { draft, said } = error.answer || {};
    if (!draft) throw error;
    editDeck(place, { name, draft, replaces, uploaded: true, changed: true });
    say([`${error.message} Mend it here, and then save.`, ...said], "problem");
  }
}
