// Which network the table is on, and moving it to another.
import { form } from "../common/controls.js";
import { fill, h, redraw } from "../common/dom.js";
import { ask } from "../common/link.js";
import { printable, row } from "./parts.js";
import { action, agreed, attempt, say } from "./saying.js";

const AFTERWARDS = "As the table moves, this page loses it. Join the same network, and open the address on the table's display. If it fails, the display says why, and the table goes back to where it was.";

let parts;

export const wifi = {
  title: "Wi-Fi",
  open(node) {
    // A phone's keyboard must not correct what is typed.
    const exact = { autocomplete: "off", autocapitalize: "none", autocorrect: "off", spellcheck: "false" };
    const [name, password] = [h("input", { ...exact, required: true }), h("input", exact)];
    async function join() {
      await ask("/ui/wifi/join", { name: name.value, password: password.value });
      await agreed(AFTERWARDS);
      say([AFTERWARDS]);
    }
    const nearby = h("div.buttons");
    const joining = form(
      "stack",
      () => attempt(join),
      h("h2", "Join the house's Wi-Fi"),
      nearby,
      h("label.field", "Network's name", name),
      h("label.field", "Password", password),
      h("div.buttons", h("button.primary", "Join")),
    );
    const card = printable("A card for guests, with the hotspot's password", "/ui/wifi/card.pdf");
    parts = { node, name, password, nearby, joining, card, state: h("div.stack", { role: "status" }), joined: h("div.stack") };
  },
  async update() {
    const { node, state, joining, nearby, joined, card } = parts;
    const status = await ask("/ui/wifi");
    if (status.refused) return redraw(node, status, () => h("p.hint", status.refused));
    fill(node, state, joining, joined, card);
    redraw(state, { ...status, nearby: null }, whereItIs);
    redraw(nearby, status.nearby, (networks) => networks.map(choice));
    redraw(joined, status.joined, (names) => [names.length > 0 && h("h2", "It joins these by itself"), names.map(forgettable)]);
  },
};

function whereItIs({ hosting, network, joining, trouble, failure }) {
  const where = joining ? "Trying to join…" : hosting ? "The table is on its own hotspot" : network ? `The table is on ${network}` : "The table is on no Wi-Fi";
  return [row(where), trouble && h("p.problem", trouble), failure && h("p.problem", `The last try failed. ${failure}`)];
}

function choice({ name, open }) {
  function onclick() {
    parts.name.value = name;
    parts.password.value = "";
    if (!open) parts.password.focus();
  }
  return h("button.quiet", { type: "button", onclick }, open ? `${name} (open)` : name);
}

function forgettable(name) {
  async function forget() {
    await ask("/ui/wifi/forget", { name });
    await agreed();
  }
  return row(name, "", action(`Forget ${name}`, forget));
}
