// The pages that are a plain list: house rules, phones and the parts' health.
import { forget, h, redraw } from "../common/dom.js";
import { ask } from "../common/link.js";
import { row } from "./parts.js";
import { action, attempt, say } from "./saying.js";

export const rules = {
  title: "House rules",
  async update(node) {
    const games = await ask("/ui/rules");
    // Not under somebody who is typing, or has a list open.
    if (node.contains(document.activeElement) && document.activeElement.matches("input, select")) return;
    redraw(node, games, () => [
      h("p.hint", "A change is kept at once, and counts from the next game, be that a rematch or a new one."),
      games.map((game) => [h("h2", game.title), game.rules.map((one) => rule(node, one))]),
    ]);
  },
};

function rule(node, { name, label, explanation, value, values, but }) {
  const field = values ? h("select", values.map((word) => h("option", word))) : h("input", { placeholder: "Names, with commas" });
  field.value = value;
  // Saved or not, the page goes back to showing what the table holds.
  async function save() {
    try {
      await ask("/ui/rules", { name, value: field.value });
      say();
    } catch (error) {
      field.value = value;
      throw error;
    } finally {
      field.blur();
      forget(node);
      await rules.update(node);
    }
  }
  field.addEventListener("change", () => attempt(save));
  return h("label.row", h("div", h("h3", label), h("p.hint", explanation), but.map((line) => h("p.problem", line))), field);
}

export const phones = {
  title: "Phones",
  async update(node, table) {
    const free = (name) => async () => {
      await ask("/ui/phones/free", { name });
      await phones.update(node, table);
    };
    async function unpair() {
      if (!confirm("Unpair every browser, this one too? The code will change.")) return;
      await ask("/ui/phones/unpair", {});
      location.reload();
    }
    redraw(node, [await ask("/ui/phones"), table.invite], ([{ code, paired, seats }, invite]) => [
      row(`Code ${code}`, invite.url, invite.reachable && h("img.qr", { src: invite.picture, alt: "QR code that pairs a phone" })),
      seats.length > 0 && h("h2", "Seats with a phone"),
      seats.map((name) => row(name, "", action(`Free ${name}'s seat`, free(name)))),
      row(`${paired} paired`, "", action("Unpair everybody", unpair, "primary")),
    ]);
  },
};

export const health = {
  title: "Health",
  async update(node, table) {
    const saving = { working: table.saving, detail: table.saving ? "" : "Play goes on in memory. Make room, or check the disk." };
    redraw(node, [...(await ask("/ui/health")), { name: "Saving", health: saving }], (parts) => parts.map(part));
  },
};

function part({ name, health }) {
  const faulty = health && health.stuck && health.stuck.length > 0;
  const hint = health && (health.write_only ? "It cannot answer, so look and listen for yourself." : health.detail);
  const [kind, word] = !health ? ["", "Not in use"] : !health.working ? ["bad", "Down"] : faulty ? ["bad", "Faulty"] : health.warning ? ["bad", health.warning] : health.write_only ? ["", "Cannot be checked"] : ["good", "Working"];
  return row(name, hint, h(`b.state.${kind}`, word));
}
