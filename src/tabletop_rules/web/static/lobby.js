// Before the game: who sits where, inviting others, and what is to be played.

import { chairs } from "./chairs.js";
import { button, card, choice } from "./controls.js";
import { h } from "./dom.js";
import * as parts from "./parts.js";
import { settings } from "./settings.js";
import { say, site } from "./site.js";

/** Taps that are further apart than so many milliseconds each mean a bot. */
const DOUBLE_TAP = 300;

let level;
let addedAt;

export function lobby(page) {
  const { table, own } = page;
  const { words } = site;
  const isVisitor = !own.length && !table.is_host;
  const hasRoom = !table.lobby.is_full || table.seats.some((seat) => seat.bot);
  const attributes = { class: isVisitor && "main", "data-key": "join" };
  const join =
    table.can_join && hasRoom && parts.joining(page, h("button", attributes, words.join));
  const banner = () =>
    join
      ? parts.visitorsBanner(page, say("invited", { game: table.title }), join)
      : parts.visitorsBanner(page, words.full, parts.ownTableLink());
  return [
    isVisitor && banner(),
    h(
      "div",
      { class: table.is_host ? "columns hosting" : "columns", "data-part": "lobby" },
      h(
        "div",
        {},
        card(
          "seats",
          null,
          chairs(page, page.setsUp && adding(page)),
          page.setsUp && bots(page),
          !isVisitor && join,
          own.length > 1 && !table.can_join && h("p", { class: "soft" }, words.screenFull),
        ),
      ),
      h(
        "div",
        {},
        card("invite", words.invite, parts.invitation(page)),
        settings(page),
        parts.howToPlay(page),
        parts.score(page),
        parts.pastMatches(page),
      ),
    ),
    starting(page),
  ];
}

/** It stays in sight, and in one place. */
function starting(page) {
  const { table, host } = page;
  const waits = !page.setsUp && host && table.lobby.can_start;
  const attributes = { class: "main", disabled: !table.lobby.can_start, "data-next": true };
  return h(
    "div",
    { class: "starting", "data-part": "starting" },
    h("p", { role: "status" }, waits ? say("hostStarts", { who: host.name }) : table.status),
    page.setsUp && button("start", site.words.start, () => page.send("start"), attributes),
  );
}

function bots(page) {
  const { levels, is_full, can_start } = page.table.lobby;
  const choices = levels.map(({ name, label }, at) => [name, `${at + 1} · ${label}`]);
  const attributes = { disabled: is_full, "data-next": !can_start };
  return h(
    "div",
    { class: "row join", "data-part": "bots" },
    choice("level", site.words.level, choices, chosenLevel(page), (name) => (level = name)),
    button("bot", site.words.addBot, adding(page), attributes),
  );
}

function chosenLevel({ table }) {
  return level ?? table.lobby.levels.find((each) => each.usual).name;
}

function adding(page) {
  const count = page.table.seats.filter((seat) => seat.bot).length + 1;
  return ({ timeStamp, detail }) => {
    if (detail > 1 && timeStamp - addedAt < DOUBLE_TAP) return;
    addedAt = timeStamp;
    page.send("add_bot", { level: chosenLevel(page), count });
  };
}
