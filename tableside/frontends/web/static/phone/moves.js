// The moves, which stay at the foot of the screen, and the lists that some of them open.
import { form, lineForm, stepper } from "../common/controls.js";
import { all, byId, fill, h, redraw } from "../common/dom.js";
import { buttonRows, guarded, settle, sitAs, steadily } from "./buttons.js";
import { noteRevision, send } from "./pressing.js";
import { askFirst, closeSheet, hintAtMore, openSheet, toast } from "./sheet.js";

const MOST_NUMBERS_LISTED = 12;
const MOST_WITH_RULES = { dock: 2, sheet: 12 };
const CONTROLS = [{ id: "undo", label: "Undo" }, { id: "redo", label: "Redo" }, { id: "menu", label: "Menu", menu: true }];

const dock = byId("dock");
const drawMoves = buttonRows(byId("moves"), MOST_WITH_RULES.dock, (move) => press(move, []));
const controls = CONTROLS.map((move) => fill(guarded("quiet", () => press(move, [])), move.label));
let open = null; // the list on the sheet
let heldUp = false; // by a question that is for somebody else

export function showMoves({ table, you }) {
  // First, so that the view counts as seen by the time that its buttons take a press.
  const isNew = noteRevision(table.revision);
  sitAs(you.seat);
  steadily(dock, () => {
    drawMoves(you.moves);
    fill(byId("controls"), you.controls && controls);
  });
  hintAtMore(byId("moves"));
  document.body.style.paddingBottom = `${dock.offsetHeight}px`;
  heldUp = table.asking && !table.waiting_for.includes(you.seat);
  if (isNew && open) refresh(open);
}

/** `trail` holds the moves that opened the lists above this one. */
function press(move, trail) {
  if (move.typed) return openSheet(lineForm("Name", "OK", (name) => make({ ...move, id: `${move.id}=${encodeURIComponent(name)}` }, trail)));
  if (move.ends) return askFirst(`${move.label}: is the game really over?`, "No, keep playing", "Yes, end the game", () => make(move, []));
  return make(move, trail);
}

async function make(move, trail) {
  const from = trail.length ? open : null;
  if (from) from.pressed = true; // its own move may end the list, and that needs no word
  try {
    const { list, revision } = await send(move.id);
    if (list) openList(list, revision, [...trail, move]);
    else if (move.typed || (from && open === from)) closeSheet();
  } catch (error) {
    toast(`“${move.label}” did not count. ${error.message}`);
    if (from) {
      from.pressed = false;
      refresh(from, false);
    }
  }
}

function openList(list, revision, trail) {
  const [body, waiting] = [h("div"), h("p.problem", { role: "status" })];
  const isNumber = (move) => /^[+-]?\d+$/.test(move.label);
  const numbers = list.moves.filter(isNumber).length > MOST_NUMBERS_LISTED ? list.moves.filter(isNumber) : [];
  const dial = numbers.length > 0 && numberPicker(numbers, list.current, (move) => make(move, trail));
  const drawRows = buttonRows(body, MOST_WITH_RULES.sheet, (move) => press(move, trail));
  const self = { trail, revision, moves: [], asked: 0 };
  // A move that goes leaves its button behind, greyed, so that the others stay where they are.
  self.draw = ({ moves, current }, why = "") => {
    const offered = new Map(moves.filter((move) => !(dial && isNumber(move))).map((move) => [move.id, move]));
    const kept = self.moves.map((move) => offered.get(move.id) || { ...move, gone: true });
    self.moves = [...kept, ...[...offered.values()].filter((move) => !kept.includes(move))];
    steadily(body, () => drawRows(self.moves, current));
    redraw(waiting, why, () => why);
    hintAtMore(body.parentNode);
  };
  const back = trail.length > 1 && h("button.quiet", { onclick: () => make(trail[trail.length - 2], trail.slice(0, -2)) }, "Back");
  const gone = () => {
    open = null;
    all(dock, "button").forEach(settle);
  };
  openSheet([h("h1", list.title), list.text.map((paragraph) => h("p", paragraph)), dial, body, back, h("div.waiting", waiting)], gone);
  open = self;
  self.draw(list);
  if (String(revision) !== document.body.dataset.seen) refresh(self);
}

/** The list stays for as long as it holds, and waits through somebody else's question. */
async function refresh(list, sayWhy = true) {
  const asked = ++list.asked;
  const answer = await send(list.trail[list.trail.length - 1].id, list.revision).catch((error) => ({ error }));
  if (open !== list || asked !== list.asked) return;
  if (answer.list) {
    list.revision = answer.revision;
    list.draw(answer.list);
  } else if (heldUp) {
    list.draw({ moves: [] }, `Wait. ${answer.error.message}`);
  } else if (!list.pressed) {
    closeSheet();
    if (sayWhy) toast(`The list closed. ${answer.error.message}`);
  }
}

function numberPicker(numbers, current, choose) {
  const values = numbers.map((move) => Number(move.label));
  const [lowest, highest] = [Math.min(...values), Math.max(...values)];
  const now = numbers.find((move) => move.id === current);
  const input = h("input", { "aria-label": "Number", value: now ? Number(now.label) : "", required: true });
  const submit = () => {
    const move = numbers[values.indexOf(Number(input.value))];
    return move ? choose(move) : toast(`Choose a number from ${lowest} to ${highest}.`);
  };
  return form("stack", submit, stepper(input, lowest, highest), h("button.primary", "Set it"));
}
