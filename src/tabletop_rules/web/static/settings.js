// A table's own settings: speed and time, the game's options, and its variants.

import { choice, toggle } from "./controls.js";
import { h } from "./dom.js";
import { site } from "./site.js";

const DEADLINES = [15, 30, 60, 120, 300, 900, 3600];
const SPEEDS = { verySlow: 0.5, slow: 0.7, normal: 1, quick: 1.4 };

export function settings(page) {
  const { words } = site;
  const part = (title, rows) => rows.length > 0 && [h("h2", {}, title), rows];
  return form(
    page,
    part(words.tempo, tempo(page)),
    part(words.options, options(page)),
    part(words.variants, variants(page)),
  );
}

/** A refusal resets it to what the server last said. */
export function form(page, ...children) {
  const attributes = { class: "settings", "data-part": "settings" };
  return h(
    "form",
    { ...attributes, onsubmit: (event) => event.preventDefault() },
    h("fieldset", { class: "card", disabled: !page.setsUp }, children),
  );
}

export function tempo(page) {
  const { words } = site;
  const { speed, deadline } = page.table;
  const speeds = Object.entries(SPEEDS).map(([name, value]) => [value, words[name]]);
  if (!Object.values(SPEEDS).includes(speed)) speeds.push([speed, `× ${speed}`]);
  const deadlines = [...new Set([...DEADLINES, deadline])]
    .sort((a, b) => a - b)
    .map((seconds) => [seconds, duration(seconds)]);
  return [
    choice("speed", words.speed, speeds, speed, (speed) => page.send("set_speed", { speed })),
    choice("deadline", words.deadline, deadlines, deadline, (seconds) =>
      page.send("set_deadline", { seconds }),
    ),
  ];
}

function options(page) {
  const offered = page.table.lobby.options;
  const values = Object.fromEntries(offered.map(({ name, value }) => [name, value]));
  return offered.map((each) =>
    parameter("option", each, (value) => {
      values[each.name] = value;
      page.send("set_options", { options: values });
    }),
  );
}

function variants(page) {
  return page.table.lobby.variants.map(({ name, label, words, chosen, parameters }) => {
    const send = (chosen, values) => page.send("set_variant", { name, chosen, values });
    const key = `variant-${name}`;
    return h(
      "div",
      { class: "variant", "data-part": key },
      toggle(key, [h("b", {}, label), words], chosen, send),
      parameters.map((each) => parameter(key, each, (value) => send(true, { [each.name]: value }))),
    );
  });
}

function parameter(owner, { name, label, kind, value, low, high, choices, labels }, change) {
  const key = `${owner}-${name}`;
  const few = high !== null && high - low < 12 && !choices.length;
  const among = few ? Array.from({ length: high - low + 1 }, (_, at) => low + at) : choices;
  if (among.length) {
    const labelled = among.map((each, at) => [each, labels[at] ?? String(each)]);
    return choice(key, label, labelled, value, change);
  }
  if (kind === "switch") return toggle(key, label, value, change);
  const onchange = ({ target }) => change(kind === "number" ? target.valueAsNumber : target.value);
  const input = h("input", { "data-key": key, type: kind, value, min: low, max: high, onchange });
  return h("label", { class: "setting", "data-part": key }, label, input);
}

function duration(seconds) {
  const [unit, count] = seconds % 60 ? ["second", seconds] : ["minute", seconds / 60];
  return count.toLocaleString(document.documentElement.lang, {
    style: "unit",
    unit,
    unitDisplay: "long",
  });
}
