// Downloading a backup and restoring one, each once somebody at the table has agreed.
import { fill, h } from "../common/dom.js";
import { ask, LONG_WORK_MS } from "../common/link.js";
import { fileButton, row } from "./parts.js";
import { action, agreed, say } from "./saying.js";

const PIECE_BYTES = 1000000;
const MOST_BYTES = 1000000000;

export const backup = {
  title: "Backup",
  open(node) {
    fill(
      node,
      row("Keep a copy", "One zip holds the games, decks, stickers, settings and calibration. It holds no password.", action("Download a backup", download, "primary")),
      row("Go back to a copy", "It replaces this table's games, decks, stickers and calibration, and restarts the table. The old ones are put aside on the SD card.", fileButton("Restore a backup", ".zip,application/zip", restore)),
    );
  },
};

async function download() {
  await ask("/ui/backup", {});
  await agreed();
  // Fetched and not linked to, so that a refusal is shown and is not saved as the backup.
  const response = await fetch("/ui/backup.zip", { credentials: "same-origin" });
  if (!response.ok) throw new Error((await response.json()).error);
  const name = response.headers.get("Content-Disposition").split('"')[1];
  const link = h("a", { href: URL.createObjectURL(await response.blob()), download: name, hidden: true });
  document.body.append(link);
  link.click();
  link.remove();
  say([`The backup is in your downloads, as ${name}.`]);
}

async function restore(file) {
  if (file.size > MOST_BYTES) throw new Error("That is too large for a backup. Is it the right file?");
  let at = 0;
  do {
    say([`Sending the file: ${Math.floor((100 * at) / (file.size || 1))}%`]);
    await ask(`/ui/restore/piece?at=${at}`, file.slice(at, (at += PIECE_BYTES)), LONG_WORK_MS, "application/zip");
  } while (at < file.size);
  say(["Checking the file."]);
  const { said } = await ask("/ui/restore", {}, LONG_WORK_MS);
  await agreed(...said);
  say(["The backup is restored, and the table restarts with it.", ...said]);
}
