// The first page: every game, and opening a table for one.

import { fill, h, icon } from "./dom.js";
import { nameInput, paragraphs, recall, remember, root, showHeading, site, warn } from "./site.js";
import { TablePage } from "./table.js";
import { Tokens } from "./tokens.js";

const name = nameInput(recall("name") ?? "");
let opening = false;

export function showHome() {
  showHeading(site.words.heading, showHome, true);
  fill(
    document.querySelector("main"),
    h("label", { class: "card field" }, site.words.yourName, name),
    h("div", { class: "games" }, site.games.map(gameCard)),
    h("p", { class: "soft" }, site.reach),
  );
}

function gameCard(game) {
  const [goal, ...rest] = paragraphs(game.how_to_play);
  const label = `${site.words.open}: ${game.title}`;
  return h(
    "section",
    { class: "card game", "data-game": game.name },
    h(
      "div",
      { class: "title" },
      game.emblem && icon(game.emblem),
      h("div", {}, h("h2", {}, game.title), h("p", { class: "soft" }, game.seats)),
    ),
    goal,
    rest.length > 0 && h("details", {}, h("summary", {}, site.words.howToPlay), rest),
    h("button", { class: "main", "aria-label": label, onclick: () => open(game) }, site.words.open),
  );
}

async function open(game) {
  if (opening || !name.reportValidity()) return;
  opening = true;
  remember("name", name.value);
  try {
    const response = await fetch(new URL(`tables?language=${site.language}`, root), {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ game: game.name, name: name.value }),
    });
    const answer = await response.json();
    if (response.ok) {
      // Loading another page would lose the token, if the browser refuses storage.
      document.querySelector("link[rel=icon]").href = new URL("static/icon.svg", root);
      history.pushState(history.state, "", new URL(`tables/${answer.table}`, root));
      new Tokens(answer.table).keep([answer.token]);
      new TablePage(answer.table);
      scrollTo(0, 0);
      return;
    } else {
      warn(answer.text);
    }
  } catch {
    warn(site.words.unreachable);
  }
  setTimeout(() => (opening = false), 500);
}
