// What the phone and the set-up pages share: no click counts twice, and numbers have − and +.
import { h } from "./dom.js";

export const SETTLE_MS = 400; // about as long as a finger takes to change its mind
const FINGER_PX = 24;

let last = null;

// The second click of a double click is dropped, even if another button has come under it.
function dropSecondClick(event) {
  const button = event.target.closest("button, a");
  if (!event.detail) return; // the keyboard's, or the page's own
  const again =
    last &&
    event.timeStamp - last.timeStamp < SETTLE_MS &&
    Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < FINGER_PX;
  if (!again) last = event;
  else if (!(button && button.classList.contains("step") && button === last.target)) {
    if (event.target.matches("input, textarea, select")) return;
    event.preventDefault();
    event.stopPropagation();
  }
}

addEventListener("click", dropSecondClick, true);

/** A phone's number pad has no minus, so the buttons are the way below 0. */
export function stepper(input, lowest = -Infinity, highest = Infinity) {
  const step = (by) => () => {
    input.value = Math.min(highest, Math.max(lowest, (parseInt(input.value, 10) || 0) + by));
    input.dispatchEvent(new Event("input"));
  };
  input.setAttribute("inputmode", "numeric");
  return h(
    "div.stepper",
    h("button.step.quiet", { type: "button", "aria-label": "One less", onclick: step(-1) }, "−"),
    input,
    h("button.step.quiet", { type: "button", "aria-label": "One more", onclick: step(1) }, "+"),
  );
}

/** A form that never leaves the page. */
export function form(kind, submit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return h(`form.${kind}`, { onsubmit }, children);
}

/** One box to type in, and its button. */
export function lineForm(label, button, submit) {
  const input = h("input", { maxlength: 40, autocomplete: "off", required: true });
  return form("line", () => submit(input.value), h("label", label, input), h("button.primary", button));
}
