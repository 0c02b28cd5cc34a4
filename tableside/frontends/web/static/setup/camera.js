// The camera box's live picture, and what to mend.
import { fill, h, redraw } from "../common/dom.js";
import { ask } from "../common/link.js";
import { printable } from "./parts.js";
import { pause } from "./saying.js";

export const camera = {
  title: "Camera box",
  open(node) {
    const picture = h("img.camera", { alt: "What the camera sees", hidden: true });
    const words = h("div.stack", { "aria-live": "polite" });
    fill(node, picture, words, printable("Print a box to cut out", "/ui/camera/template.pdf"));
    watch(picture, words);
  },
};

async function watch(picture, words) {
  while (picture.isConnected) {
    if (!document.hidden) await refresh(picture, words);
    await pause();
  }
}

async function refresh(picture, words) {
  const advice = await ask("/ui/camera/advice").catch((error) => ({ refused: error.message }));
  redraw(words, advice, ({ refused, face, mend }) =>
    refused
      ? h("p", refused)
      : [face && h("h3", `It sees a ${face}.`), mend.length ? mend.map((line) => h("p.problem", line)) : h("p", "Nothing to mend.")],
  );
  picture.hidden = Boolean(advice.refused);
  if (advice.refused) return;
  picture.src = `/ui/camera/preview?at=${Date.now()}`;
  await picture.decode().catch(() => (picture.hidden = true));
}
