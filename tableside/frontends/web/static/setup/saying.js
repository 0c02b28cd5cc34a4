// How an action is going, and how it went.
import { byId, fill, h } from "../common/dom.js";
import { ask } from "../common/link.js";

const PAUSE_MS = 300;

let running = 0;

export const pause = () => new Promise((done) => setTimeout(done, PAUSE_MS));

export const sentence = (line) => line.replace(/^./, (first) => first.toUpperCase());

/** A message lies above the page, and covers nothing. */
export function say(lines = [], kind = "") {
  const close = h("button.quiet", { onclick: () => say() }, "Close");
  document.body.classList.toggle("at-the-knob", kind === "knob");
  fill(byId("said"), lines.length > 0 && close, lines.map((line, index) => h(`p.${index ? "" : kind}`, sentence(line))));
  if (lines.length) byId("said").scrollIntoView();
}

/** Waits for the answer to what the page has just asked of the table. Throws unless it is Yes. */
export async function agreed(...details) {
  say(["Now turn the table's knob to Yes, and push it.", ...details], "knob");
  for (;;) {
    // With no answer the table may be restarting or changing its network, and the Offline banner says so.
    const { yes } = await ask("/ui/answer").catch(() => ({}));
    if (yes) return say();
    if (yes === false) throw new Error("The table did not say yes, so nothing was done.");
    await pause();
  }
}

/** Runs it, shows that it is running, and says what went wrong, if anything does. */
export async function attempt(work) {
  running += 1;
  byId("busy").hidden = false;
  try {
    await work();
  } catch (error) {
    say([error.message, ...((error.answer && error.answer.said) || [])], "problem");
  }
  running -= 1;
  byId("busy").hidden = !running;
}

/** A button that takes no second click until its work is done. */
export function action(label, work, kind = "") {
  async function onclick() {
    if (button.hasAttribute("aria-disabled")) return;
    button.setAttribute("aria-disabled", "true");
    await attempt(work);
    button.removeAttribute("aria-disabled");
  }
  const button = h(`button.${kind}`, { type: "button", onclick }, label);
  return button;
}
