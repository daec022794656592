// Before the game: seats, bots, options and variants.

import { h } from "./dom.js";
import {
  button,
  howToPlay,
  invitation,
  joining,
  latestMatch,
  pastMatches,
  players,
  score,
} from "./parts.js";
import { handOverButtons, reclaimButton } from "./seats.js";
import { site } from "./site.js";

const DEADLINES = [15, 30, 60, 120, 300, 900, 3600];
let level;

export function lobby(page) {
  const { table, own } = page;
  const { words } = site;
  const join =
    table.can_join &&
    joining(page, h("button", { class: !own.length && "main", "data-key": "join" }, words.join));
  const start = { class: "main wide", disabled: !table.lobby.can_start };
  return h(
    "div",
    { class: "columns" },
    h(
      "div",
      {},
      !own.length &&
        h("section", { class: "card" }, join, h("p", { class: "soft" }, words.watching)),
      h(
        "section",
        { class: "card" },
        players(page, (seat, number) =>
          (own.length ? seatControls : reclaimButton)(page, seat, number),
        ),
        own.length > 0 && [!table.lobby.is_full && bots(page), join],
        h("p", { class: "needed", role: "status" }, table.status),
        own.length > 0 && button("start", words.start, () => page.send("start"), start),
      ),
      howToPlay(page),
      score(page),
      h("p", { class: "row" }, latestMatch(page)),
      pastMatches(page),
    ),
    h(
      "div",
      {},
      h(
        "section",
        { class: "card" },
        h("h2", {}, words.invite),
        invitation(page),
        handOverButtons(page),
      ),
      h(
        "fieldset",
        { class: "card", disabled: !own.length },
        options(page),
        variants(page),
        deadline(page),
      ),
    ),
  );
}

function seatControls(page, seat, number) {
  const { words } = site;
  const control = (key, label, text, onclick) =>
    button(key, text, onclick, { "aria-label": `${label}: ${seat.name}`, title: label });
  const swap = (from, to) => () => page.send("swap", { player: page.table.seats[from].name, to });
  const last = page.table.seats.length - 1;
  const isAlone = page.own.length === 1;
  return [
    isAlone &&
      !seat.own &&
      control(`sit-${number}`, words.sitHere, words.sitHere, swap(page.own[0], number)),
    !isAlone &&
      seat.own && [
        number > 0 && control(`up-${seat.name}`, words.moveUp, "↑", swap(number, number - 1)),
        number < last &&
          control(`down-${seat.name}`, words.moveDown, "↓", swap(number, number + 1)),
      ],
    control(`remove-${number}`, seat.own ? words.leave : words.remove, "×", (event) => {
      // The next row moves up under the finger, so the second half of a double tap must not count.
      if (event.detail < 2) page.send(seat.own ? "leave" : "remove", { player: seat.name });
    }),
  ];
}

function bots(page) {
  const levels = page.table.lobby.levels.map(({ name, label }) =>
    h("option", { value: name, selected: name === level }, label),
  );
  const onchange = () => (level = choice.value);
  const choice = h("select", { "data-key": "level", onchange }, levels);
  const count = page.table.seats.filter((seat) => seat.bot).length + 1;
  const add = (event) => {
    if (event.detail < 2) page.send("add_bot", { level: choice.value, count });
  };
  return h(
    "div",
    { class: "row join" },
    h("label", { class: "field" }, site.words.level, choice),
    button("bot", site.words.addBot, add),
  );
}

function options(page) {
  const offered = page.table.lobby.options;
  const values = Object.fromEntries(offered.map(({ name, value }) => [name, value]));
  const rows = offered.map((each) =>
    parameter("option", each, (value) => {
      values[each.name] = value;
      page.send("set_options", { options: values });
    }),
  );
  const list = h("div", { class: "options" }, rows);
  return rows.length > 0 && [h("h2", {}, site.words.options), list];
}

function variants(page) {
  const offered = page.table.lobby.variants;
  const send = ({ name }, chosen, values) => page.send("set_variant", { name, chosen, values });
  const rows = offered.map((variant) => {
    const box = {
      type: "checkbox",
      checked: variant.chosen,
      "data-key": `variant-${variant.name}`,
    };
    const onchange = ({ target }) => send(variant, target.checked);
    const about = h("span", {}, h("b", {}, variant.label), variant.words);
    return h(
      "div",
      { class: "variant" },
      h("label", {}, h("input", { ...box, onchange }), about),
      variant.parameters.map((each) =>
        parameter(`variant-${variant.name}`, each, (value) =>
          send(variant, true, { [each.name]: value }),
        ),
      ),
    );
  });
  return rows.length > 0 && [h("h2", {}, site.words.variants), rows];
}

function parameter(owner, { name, label, kind, value, low, high, choices, labels }, change) {
  const key = { "data-key": `${owner}-${name}` };
  const few = high !== null && high - low < 12;
  const among = few ? Array.from({ length: high - low + 1 }, (_, at) => low + at) : choices;
  let input;
  if (among.length) {
    const options = among.map((each, at) =>
      h("option", { selected: each === value }, labels[at] ?? String(each)),
    );
    input = h("select", { ...key, onchange: () => change(among[input.selectedIndex]) }, options);
  } else if (kind === "switch") {
    input = h("input", {
      ...key,
      type: "checkbox",
      checked: value,
      onchange: () => change(input.checked),
    });
  } else {
    const onchange = () => change(kind === "number" ? input.valueAsNumber : input.value);
    input = h("input", { ...key, type: kind, value, min: low, max: high, onchange });
  }
  return h("label", { class: "parameter" }, label, input);
}

function deadline(page) {
  const now = page.table.deadline;
  const options = [...new Set([...DEADLINES, now])]
    .sort((a, b) => a - b)
    .map((seconds) =>
      h("option", { value: seconds, selected: seconds === now }, duration(seconds)),
    );
  const onchange = ({ target }) => page.send("set_deadline", { seconds: Number(target.value) });
  return h(
    "label",
    { class: "field" },
    site.words.deadline,
    h("select", { "data-key": "deadline", onchange }, options),
  );
}

function duration(seconds) {
  const [unit, count] = seconds % 60 ? ["second", seconds] : ["minute", seconds / 60];
  return count.toLocaleString(document.documentElement.lang, {
    style: "unit",
    unit,
    unitDisplay: "long",
  });
}
