// The workbench: it follows the server, and passes on what the author does.

import { fill, glyph, h } from "./dom.js";
import { chartPanel, linePanel, movesPanel, tablePanel } from "./panels.js";

const LOOK_AGAIN = 400;
const LOST = { text: "The workbench has stopped. Start it again to go on." };

const part = (id) => document.getElementById(id);
let state;
let pointed = null;
/** By frame, the `beginning` that it was last sent. */
const sent = new WeakMap();
let asking = Promise.resolve();

/** One request at a time, so that no answer overtakes another. */
function request(path, options) {
  asking = asking.then(async () => {
    const response = await fetch(path(), options).catch(() => null);
    if (response?.status === 200) show(await response.json());
    else if (!response && state) show({ ...state, stamp: "", problem: LOST });
  });
  return asking;
}

function act(action, values = {}) {
  request(() => "do", { method: "POST", body: JSON.stringify({ action, ...values }) });
}

async function follow() {
  await request(() => `state?known=${state?.stamp ?? ""}`);
  setTimeout(follow, LOOK_AGAIN);
}

function point(move) {
  if (move === pointed) return;
  pointed = move;
  showPanels();
}

function show(next) {
  const hasChanged = next.stamp !== state?.stamp;
  state = next;
  document.title = `${state.file} – Workbench`;
  showToolbar();
  showTrouble();
  if (!hasChanged || !state.game || !state.stamp) return;
  pointed = null;
  showSeats();
  showPanels();
  const here = part("panels").querySelector(".line [aria-current]");
  here.closest("ol").scrollTop = here.offsetTop - 150;
}

function showToolbar() {
  const button = (key, label, onclick, disabled) =>
    h("button", { "data-key": key, onclick, disabled }, label);
  const list = (key, label, values, chosen) => {
    const options = values.map((each) => h("option", { selected: each === chosen }, String(each)));
    const onchange = ({ target }) => act("restart", { [key]: values[target.selectedIndex] });
    return (
      values.length > 1 &&
      h("label", { "data-part": key }, label, h("select", { "data-key": key, onchange }, options))
    );
  };
  const isOver = !state.moves?.length;
  const onchange = ({ target }) => act("choose_chance", { chooses: target.checked });
  const chance = {
    type: "checkbox",
    checked: state.chooses_chance,
    "data-key": "chance",
    onchange,
  };
  fill(
    document.querySelector("header"),
    h("h1", {}, state.file),
    state.game && [
      list("game", "Game", state.games, state.game),
      list("seats", "Seats", state.seat_range, state.players.length),
      button("restart", "New match", () => act("restart")),
      button("back", [glyph("back"), "Back"], () => act("back"), !state.at),
      button(
        "forward",
        ["Forwards", glyph("forward")],
        () => act("go", { to: state.at + 1 }),
        state.at >= state.line.length,
      ),
      button("bot", "One bot move", () => act("bot"), isOver),
      button("finish", "Bots play on", () => act("finish"), isOver),
      h("label", { "data-part": "chance" }, h("input", chance), "I choose for chance"),
      h("a", { class: "button", href: "record" }, "Save the record"),
    ],
  );
}

function showTrouble() {
  const { problem, notice } = state;
  const place = problem?.line && `${problem.file}, line ${problem.line}`;
  fill(
    part("trouble"),
    problem &&
      h(
        "div",
        { class: "card problem", "data-part": "problem" },
        h("p", {}, place && h("b", {}, `${place}: `), problem.text),
        problem.code && h("pre", {}, problem.code),
      ),
    notice && h("p", { class: "card" }, notice),
  );
}

function showSeats() {
  const seat = (name, number) => {
    const onchange = ({ target }) => act("seat_bot", { seat: number, is_bot: target.checked });
    const bot = {
      type: "checkbox",
      checked: state.bots.includes(number),
      "data-key": `bot-${number}`,
      onchange,
    };
    const isSeat = number < state.players.length;
    return h(
      "section",
      { "data-part": isSeat ? number : "spectator" },
      h(
        "div",
        { class: "row" },
        h("h2", {}, isSeat ? `${number} · ${name}` : name),
        isSeat && h("label", {}, h("input", bot), "bot"),
      ),
      h("div", { class: "phone" }, h("iframe", { src: "seat", title: name })),
    );
  };
  fill(part("seats"), [...state.players, "A spectator"].map(seat));
  for (const frame of frames()) if (sent.has(frame)) feed(frame);
}

function frames() {
  return [...document.querySelectorAll("iframe")];
}

function feed(frame) {
  const number = frames().indexOf(frame);
  const messages = state.screens?.[number];
  if (!messages) return;
  const refused = state.moves?.find(({ by }) => by === number)?.refused ?? [];
  const isFresh = sent.get(frame) !== state.beginning;
  sent.set(frame, state.beginning);
  frame.contentWindow.postMessage({ messages, refused, isFresh }, location.origin);
}

function showPanels() {
  fill(
    part("panels"),
    state.moves && movesPanel(state, act, point),
    state.table && tablePanel(state),
    state.chart && chartPanel(state, pointed),
    linePanel(state, act),
  );
  const { guard, row, words } = pointed ?? {};
  fill(
    part("why"),
    pointed && [
      h(
        "p",
        {},
        h("b", {}, words),
        " is refused by ",
        h("code", {}, guard.name),
        ` in the row “${row}”: ${guard.text}`,
      ),
      h("p", {}, h("b", {}, `${guard.rule} `), state.chart?.rulebook[guard.rule]),
    ],
  );
}

addEventListener("message", ({ origin, source, data }) => {
  const frame = frames().find((each) => each.contentWindow === source);
  if (origin !== location.origin || !frame) return;
  if (data.isReady) {
    sent.set(frame, null);
    feed(frame);
  }
  if (data.play) act("play", data.play);
  if ("pointed" in data) point(data.pointed);
});

follow();
