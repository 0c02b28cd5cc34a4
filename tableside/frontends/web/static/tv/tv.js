// The TV: everything that the whole table may see, with nothing to scroll.
import { stayAwake } from "../common/awake.js";
import { chart } from "../common/chart.js";
import { all, byId, h, redraw } from "../common/dom.js";
import { ask, follow } from "../common/link.js";
import { card, chip, colourClass, footnotes, grouped, isOnACard, peach, sum, tags, track, victory } from "../common/pieces.js";
import { photo } from "../common/photo.js";
import { playReveal } from "../common/reveal.js";
import { playTune, soundSwitch } from "../common/sound.js";
import { fit, spare, spills } from "./fitting.js";

const REVEAL_SECONDS = 3.2;
const OPTIONS_SHOWN = 5;
const MOST_ROOMY_LANES = 4;
// What a full screen leaves out, from the last to go to the first.
const [DUTY, CHART, CARD, CHANCE, HEADLINE, RULE, REMARK, DETAIL] = [1, 2, 3, 4, 5, 6, 7, 8];

let wordings = ["Finding the table…"]; // of the prompt, fullest first

function show({ table, you }, beat) {
  const { players, scale, lobby, over, panel } = table;
  const main = document.querySelector("main");
  // Without a score, the cards in front of the players are the game, so they get the room.
  main.className = lobby ? "lobby" : scale.score ? "scored" : "card-race";
  main.classList.toggle("over", over);
  main.classList.toggle("reading", panel.reading);
  main.classList.toggle("crowd", players.length > MOST_ROOMY_LANES);
  // A task that has borrowed the panel is what people must act on. A menu or a text is not.
  const task = panel.busy && !table.in_menu && !panel.reading;
  wordings = task ? [panel.prompt] : over ? [victory(players), "Game over"] : table.prompt;
  byId("controls").textContent = task ? panel.controls : over ? table.prompt[0] : table.controls;
  redraw(byId("status"), [table.warnings, table.game, table.decks], () =>
    table.warnings.length ? table.warnings.map((text) => h("span.tag", `! ${text}`)) : [table.game, ...table.decks].join(" · "),
  );
  redraw(byId("players"), [players, scale, lobby, over], () => (lobby ? seats(players) : lanes(table)));
  const { notice, headline, news, duties, chances, banter, card_text, details, awards } = table;
  redraw(byId("news"), [notice, headline, news, duties, chances, banter, card_text, details, awards, table.piles], () => lines(table));
  redraw(byId("stage"), [table.piles, scale, table.working, table.face, table.die, table.chart], () => stage(table));
  redraw(byId("panel"), [panel, task, you.may_answer], () => (you.may_answer ? seatQuestion(panel, you.may_answer) : (panel.busy || panel.listed) && knob(panel, task)));
  redraw(byId("recent"), over ? [] : table.recent, recent);
  redraw(byId("invite"), table.invite, invite);
  redraw(byId("farewell"), table.farewell, (said) => said && [h("p", said[0]), h("h1", said[1])]);
  playReveal(table, beat, REVEAL_SECONDS);
  fitAll();
  document.body.dataset.seen = table.revision;
  playTune(beat);
}

function lines(table) {
  if (!table.game) return null;
  const line = (rank, kind) => (text) => text && spare(rank, h(`p.${kind}`, text));
  return [
    table.notice.length > 0 && h("p.notice", table.notice.join(" · ")),
    line(HEADLINE, "")(table.headline),
    table.news.map(table.over ? line(HEADLINE, "") : line(DUTY, "result")),
    table.duties.map((text) => spare(DUTY, h("p.duty", text), 1)),
    table.chances.map(line(CHANCE, "")),
    table.awards.length > 0 && h("ol.awards", table.awards.map((text) => spare(DUTY, h("li", text), 1))),
    !isOnACard(table) && line(RULE, "hint")(table.card_text),
    line(REMARK, "banter")(table.banter),
    table.details.map(line(DETAIL, "hint")),
  ];
}

function seats(players) {
  if (!players.length) return h("p.empty", h("img", { src: "/static/icon.svg", alt: "" }), "Pull up a chair.");
  const seat = ({ name, colour, phone }) => h(`li.${colourClass(colour)}`, peach(name), h("p", h("b.name", name), phone && h("small", "on a phone")));
  return h("ol.seats.fitted", players.map(seat));
}

/** In seat order. At the end they are the standings, as no list of eight would fit beside them. */
function lanes({ players, scale, over }) {
  const key = [over && h("b", "Standings"), footnotes(players).map((note) => h("span", note))];
  const byRank = (a, b) => b.score - a.score || b.place - a.place || players.indexOf(a) - players.indexOf(b);
  const heading = h("div.heading", key, h("h2", [`${scale.place} of ${scale.steps}`, scale.score].filter(Boolean).join(" · ")));
  return [heading, (over ? [...players].sort(byRank) : players).map((player) => lane(player, scale))];
}

function lane(player, scale) {
  const held = grouped(player.cards).map((face) => spare(CARD, chip(face), face.copies));
  return h(
    `article.lane.${colourClass(player.colour)}.${player.mark === "none" ? "" : "marked"}.${player.away ? "away" : ""}`,
    { "aria-label": player.name, "aria-current": player.mark === "turn" && "true", "--along": player.place / scale.steps },
    peach(player.name, player.mark === "winner"),
    h("div.holding.fitted", h("p", h("b.name", player.name), tags(player).map((tag) => spare(DUTY, tag, 1)), held)),
    scale.score ? [track(player.place, scale), h("b.score", player.score)] : h("b.score", player.place),
  );
}

function stage(table) {
  if (table.chart) return spare(CHART, h("div", chart(table.chart, table.scale.score ? 560 : 440, 250, table.players)));
  const working = sum({ ...table, working: table.working && { ...table.working, verdict: "" } });
  const unread = table.die === "asked" && spare(DUTY, h("div", photo(fitAll)));
  return [unread, table.piles.filter((pile) => pile.cards.length).map(pile), working && h("div.working", working)];
}

function pile({ title, cards }) {
  const tiles = grouped(cards).map((face) => {
    const tile = card(face);
    spare(RULE, tile.querySelector("p"));
    return spare(CARD, tile, face.copies);
  });
  return h("section.pile", h("h2", title), h("div.cards", tiles));
}

function recent(sentences) {
  const items = sentences.map((sentence, age) => spare(age + 1, h("li", sentence)));
  // The heading goes with the last sentence.
  return items.length > 0 && spare(0, h("div", h("h2", "Just now"), items[0].textContent, h("ol", items.slice(1))));
}

function invite({ url, picture, reachable, offline, wifi }) {
  if (offline) return h("p.hint", "The table is on no network, so phones cannot join yet.");
  if (!reachable) return h("p.hint", "To let phones in, switch on ", h("b", "Settings > Phones"), ", or start with ", h("b", "--web 0.0.0.0:PORT"));
  const code = (src, alt, heading, ...lines) => [h("img", { src, alt }), h("p", h("b", heading), lines.map((line) => h("small", line)))];
  const pair = (heading) => code(picture, "QR code that pairs a phone", heading, url.replace("http://", ""));
  if (!wifi) return pair("Scan to join");
  return [h("div.step", code(wifi.picture, "QR code that joins the table's Wi-Fi", "1. Wi-Fi", wifi.name, `Password: ${wifi.password}`)), h("div.step", pair("2. Play"))];
}

function knob({ prompt, news, options, position, busy, reading }, task) {
  const first = Math.max(0, Math.min((position || 0) - 2, options.length - OPTIONS_SHOWN));
  const item = (label, index) => (first + index === position ? h("li", { "aria-current": "true" }, label) : spare(RULE, h("li", label), 1));
  const shown = options.slice(first, first + OPTIONS_SHOWN);
  return [
    h("h2", "On the knob"),
    busy && [news.map((line) => spare(task ? DUTY : HEADLINE, h(task ? "h3" : "p", line))), !task && !reading && h("h3", prompt)],
    h("ol", first > 0 && h("li", "…"), shown.map(item), first + shown.length < options.length && h("li", "…")),
  ];
}

function seatQuestion({ news }, number) {
  // A refusal means that the request has gone, which the next view shows.
  const button = (label, yes) => h("button", { onclick: () => ask("/ui/seat/answer", { number, yes }).catch(() => {}) }, label);
  return [news.map((line) => h("h3", line)), h("p.answers", button("Yes", true), " ", button("No", false))];
}

function fitAll() {
  const prompt = byId("prompt");
  wordings.some((words) => {
    redraw(prompt.querySelector("h1"), words, () => words);
    fit(prompt);
    return !spills(prompt);
  });
  all(document, ".fitted").forEach(fit);
  [byId("now"), byId("recent"), byId("reveal")].forEach(fit);
}

addEventListener("resize", fitAll);
Promise.all(["500", "700"].map((weight) => document.fonts.load(`${weight} 1em Fredoka`))).then(() => {
  fitAll();
  document.documentElement.classList.add("fonts-loaded");
});
soundSwitch(byId("sound"));
stayAwake(true);
follow(show);
