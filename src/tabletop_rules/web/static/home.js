// The first page: this browser's tables, joining by a code, and opening a table.

import { button, card, nameInput, paragraphs, Sheet, showHeading, toggle } from "./controls.js";
import { deviceSettings } from "./device.js";
import { fill, h, icon } from "./dom.js";
import { lookAtTables, yourTables } from "./mine.js";
import { ask, recall, remember, root, site, warn } from "./site.js";
import { TablePage } from "./table.js";
import { Tokens } from "./tokens.js";

const LOOK_AGAIN = 5000;

const main = document.querySelector("main");
const state = { tables: [], problem: "", wrongCode: "", onlyWatch: false, isOpening: false };
let looking;
let menu;

/** A `problem` with the address that was asked for stands at the top. */
export async function showHome(problem = "") {
  state.problem = problem;
  // The list comes first, and must not push the rest away from under a finger.
  await Promise.race([look(), new Promise((done) => setTimeout(done, 1500))]);
  show();
  looking = setInterval(() => document.hidden || look(), LOOK_AGAIN);
  addEventListener("pageshow", ({ persisted }) => persisted && looking && look());
}

async function look() {
  state.tables = await lookAtTables();
  if (looking) show();
}

function change(changes) {
  Object.assign(state, changes);
  show();
}

function show() {
  const { words } = site;
  const openMenu = () =>
    (menu = new Sheet("menu", () => [site.words.device, deviceSettings(show)]));
  showHeading("tabletop-rules", openMenu);
  menu?.refresh();
  const name = nameInput(recall("name") ?? "", { disabled: state.onlyWatch });
  fill(
    main,
    state.problem
      ? h("p", { class: "card banner", role: "alert", "data-part": "problem" }, state.problem)
      : h("div", { class: "welcome" }, h("h2", {}, words.welcome), h("p", {}, words.invitation)),
    yourTables(state.tables, look),
    h(
      "div",
      { class: "columns", "data-part": "ways" },
      card("code", words.haveCode, codeForm()),
      card(
        "name",
        words.heading,
        h("label", { class: "field" }, words.yourName, name),
        toggle("only-watch", words.onlyWatch, state.onlyWatch, (onlyWatch) =>
          change({ onlyWatch }),
        ),
      ),
    ),
    h("div", { class: "games", "data-part": "games" }, site.games.map(gameCard)),
    h("p", { class: "soft" }, site.reach),
  );
}

function codeForm() {
  const onsubmit = async (event) => {
    event.preventDefault();
    const answer = await ask(`find?code=${encodeURIComponent(event.target.code.value)}`);
    if (answer.table) location.assign(new URL(`tables/${answer.table}`, root));
    else change({ wrongCode: answer.text });
  };
  const input = h("input", {
    name: "code",
    class: "code",
    required: true,
    maxlength: 300,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
    "data-key": "code",
  });
  return [
    h(
      "form",
      { class: "row join", onsubmit },
      h("label", { class: "field" }, site.words.code, input),
      h("button", { "data-key": "go" }, site.words.go),
    ),
    h("p", { class: "wrong", role: "alert" }, state.wrongCode),
  ];
}

function gameCard(game) {
  const [goal, ...rest] = paragraphs(game.how_to_play);
  const attributes = { class: "main", "aria-label": `${site.words.open}: ${game.title}` };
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
    button(`open-${game.name}`, site.words.open, () => open(game), attributes),
  );
}

async function open(game) {
  const input = main.querySelector("[name=player]");
  if (state.isOpening || !input.reportValidity()) return;
  state.isOpening = true;
  const name = state.onlyWatch ? "" : input.value;
  if (name) remember("name", name);
  const answer = await ask("tables", { game: game.name, name, watch: state.onlyWatch });
  if (!answer.table) {
    warn(answer.text);
    setTimeout(() => (state.isOpening = false), 500);
    return;
  }
  looking = clearInterval(looking);
  // Loading another page would lose the token, if the browser refuses storage.
  document.querySelector("link[rel=icon]").href = new URL("static/icon.svg", root);
  history.pushState(history.state, "", new URL(`tables/${answer.table}`, root));
  new Tokens(answer.table).keep([answer.token]);
  main.replaceChildren();
  new TablePage(answer.table);
  scrollTo(0, 0);
}
