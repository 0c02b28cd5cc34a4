// What a test can ask of a page. It is put there after the page has loaded.
const all = (selector, within = document) => [...within.querySelectorAll(selector)].filter((node) => node.getClientRects().length);
const textOf = (node) => (node.innerText === undefined ? node.textContent : node.innerText).replace(/\s+/g, " ").trim();
const middleOf = (node) => {
  const { left, top, width, height } = node.getBoundingClientRect();
  return [left + width / 2, top + height / 2];
};
const labelled = (label) => {
  const starts = (node) => `${textOf(node)} `.startsWith(`${label} `) || node.getAttribute("aria-label") === label;
  const offered = all("#sheet").length ? all("#sheet button") : [...all("#dock button"), ...all("button, a, summary")];
  return [...offered, ...all("#said p")].find(starts);
};
const field = (label) => {
  const found = all("label").filter((node) => textOf(node).startsWith(label)).pop();
  return found ? found.control : all(`[aria-label="${label}"]`)[0];
};
const words = () => {
  const found = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (node.parentNode.closest("option, textarea, .peach, .die") || !node.parentNode.getClientRects().length) continue;
    const pattern = /[^\s-]+/g;
    for (let match; (match = pattern.exec(node.data)); ) {
      const range = document.createRange();
      range.setStart(node, match.index);
      range.setEnd(node, match.index + match[0].length);
      found.push({ word: match[0], parent: node.parentNode, boxes: [...range.getClientRects()].filter((box) => box.width > 0.5) });
    }
  }
  return found;
};
const sizeOf = (node) => parseFloat(getComputedStyle(node).fontSize) * (node.ownerSVGElement ? node.getScreenCTM().a : 1);
const named = (faults) => Object.entries(faults).filter(([, found]) => found.length).map(([kind, found]) => `${kind}: ${found.join(" ")}`);
const click = (x, y, detail) => new MouseEvent("click", { bubbles: true, cancelable: true, clientX: x, clientY: y, detail });

// Not every engine can be told to keep still, and a word in flight is not where it will be read.
document.styleSheets[0].insertRule("* { animation: none !important; }", 0);

let lastTap = { at: -Infinity };
let secondClick = null;
const toasts = [];
window.addEventListener("mouseup", (event) => (lastTap = { at: performance.now(), x: event.clientX, y: event.clientY }), true);
window.addEventListener("error", (event) => window.eyes.errors.push(event.message));

window.eyes = {
  errors: [],
  fontsFitted: () => document.documentElement.classList.contains("fonts-loaded"),
  agree: () => void (window.confirm = () => true),
  skipReveal: () => document.getElementById("reveal").click(),
  waiting: () => /Finding the table/.test(document.body.textContent) || document.fonts.status !== "loaded",
  seen: () => (window.unanswered ? "a request is out" : document.body.dataset.seen || null),
  texts: (selector) => all(selector).map(textOf).filter(Boolean),
  classes: (selector) => all(selector).map((node) => node.getAttribute("class")),
  value: (label) => field(label) && field(label).value,
  keepToasts() {
    const toast = document.getElementById("toast");
    new MutationObserver(() => toast.textContent && toasts.push(toast.textContent)).observe(toast, { childList: true });
  },
  toasts: () => toasts,
  area: (label) => labelled(label).offsetWidth * labelled(label).offsetHeight,

  /** Where to tap it, once a tap would reach it and be no double click. */
  aim(label) {
    const node = labelled(label);
    if (!node || node.hasAttribute("aria-disabled")) return null;
    const reached = () => node.contains(document.elementFromPoint(...middleOf(node)));
    if (!reached()) node.scrollIntoView({ block: "center" });
    const [x, y] = middleOf(node);
    const soon = performance.now() - lastTap.at < 450 && Math.hypot(x - lastTap.x, y - lastTap.y) < 30;
    return reached() && !soon ? [x, y] : null;
  },

  // Both clicks are made at once, however slow the machine. The second is sent when the test says.
  firstClick([x, y]) {
    secondClick = click(x, y, 2);
    document.elementFromPoint(x, y).dispatchEvent(click(x, y, 1));
  },
  secondClick() {
    const under = document.elementFromPoint(secondClick.clientX, secondClick.clientY);
    under.dispatchEvent(secondClick);
    return textOf(under);
  },

  /** Presses it in the very moment that it appears, or that it is ready. */
  pounce(label, whenReady) {
    new MutationObserver((_, observer) => {
      if (!labelled(label) || (whenReady && labelled(label).hasAttribute("aria-disabled"))) return;
      observer.disconnect();
      labelled(label).click();
    }).observe(document.body, { childList: true, subtree: true, attributes: true });
  },

  emptyField(label) {
    const input = field(label);
    if (!input) return false;
    input.value = "";
    input.focus();
    return true;
  },
  pick(label, option) {
    const list = field(label);
    if (!list) return false;
    list.value = [...list.options].find((one) => one.text === option).value;
    return list.dispatchEvent(new Event("change", { bubbles: true }));
  },
  upload(name, text) {
    const picker = document.querySelector("input[type=file]");
    if (!picker) return false;
    Object.defineProperty(picker.wrappedJSObject || picker, "files", { value: [new File([text], name)] });
    return picker.dispatchEvent(new Event("change"));
  },

  brokenWords: () => words().filter(({ word, boxes }) => word.length < 20 && boxes.some((box) => box.top > boxes[0].bottom - 4)).map(({ word }) => word),
  smallTargets: () =>
    all("button, a, input, select, textarea, summary")
      .map((node) => (node.type === "checkbox" ? node.closest("label") : node))
      .filter((node) => Math.min(node.getBoundingClientRect().width, node.getBoundingClientRect().height) < 43.9)
      .map(textOf),
  tooWide: () => document.documentElement.scrollWidth > innerWidth,
  smallWords: (px) => words().filter(({ parent }) => sizeOf(parent) < px - 0.1).map(({ word }) => word),
  largerThan: (selector) => words().filter(({ parent }) => parent.closest("main") && sizeOf(parent) > sizeOf(all(selector)[0]) + 0.1).map(({ word }) => word),

  /** Words whose middle is off the screen, or outside a box that clips them. */
  cutWords: (within = "body") =>
    words()
      .filter(({ parent }) => parent.closest(within))
      .filter(({ parent, boxes }) => {
        const frames = [{ left: 0, top: 0, right: innerWidth, bottom: innerHeight }];
        for (let node = parent; node !== document.body; node = node.parentNode) {
          if (getComputedStyle(node).overflow !== "visible") frames.push(node.getBoundingClientRect());
        }
        const slack = (box) => box.height / 5; // a line's box is taller than its letters
        const outside = (box, frame) => box.left < frame.left - 1 || box.right > frame.right + 1 || box.top < frame.top - slack(box) || box.bottom > frame.bottom + slack(box);
        return boxes.some((box) => frames.some((frame) => outside(box, frame)));
      })
      .map(({ word }) => word),
  phoneFaults: () => named({ broken: eyes.brokenWords(), small: eyes.smallTargets(), wide: eyes.tooWide() ? ["the page"] : [] }),
  tvFaults: () => named({ cut: eyes.cutWords("main"), small: eyes.smallWords(20), broken: eyes.brokenWords(), larger: eyes.largerThan("#prompt h1") }),
  isUncovered: (selector) => all(selector).length > 0 && all(selector).every((node) => node.contains(document.elementFromPoint(...middleOf(node)))),
};
