// Past games, and who has won most of them.
import { chart } from "../common/chart.js";
import { fill, h } from "../common/dom.js";
import { ask, LONG_WORK_MS } from "../common/link.js";
import { honours, listed } from "../common/pieces.js";
import { row } from "./parts.js";
import { attempt } from "./saying.js";

export const games = {
  title: "Past games",
  async open(node) {
    const { games, standings, notice } = await ask("/ui/games", undefined, LONG_WORK_MS);
    fill(node, notice && h("p.problem", notice), games.length ? games.map(game) : h("p.hint", "None yet. Go and play one."), Object.entries(standings).map(wins));
  },
};

function game({ id, title, started, over, winners, players, damaged }) {
  if (damaged) return h("p.problem", `Game ${id} is damaged, and is not counted.`);
  const when = started && new Date(started).toLocaleString([], { year: "numeric", month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });
  const result = !over ? "not finished" : winners.length ? `${listed(winners)} won` : "no winner";
  const story = h("div.story");
  async function load() {
    const told = await ask(`/ui/games/${id}`, undefined, LONG_WORK_MS);
    fill(story, chart(told.chart, 450, 310), honours(told), h("div.turns", h("h2", "Turn by turn"), h("ol", told.turns.map((turn) => h("li", turn)))));
  }
  return h(
    "details",
    { ontoggle: () => story.hasChildNodes() || attempt(load) },
    h("summary", h("b", `${title}: ${result}`), h("p.hint", [when, players.join(", ")].filter(Boolean).join(" · "))),
    story,
  );
}

function wins([title, rows]) {
  return [h("h2", `Wins at ${title}`), rows.map(({ player, won, played }) => row(player, "", h("p", `won ${won} of ${played}`)))];
}
