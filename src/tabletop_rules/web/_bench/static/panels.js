// The workbench's panels: the moves, the whole table, the chart, and the line of play.

import { h } from "./dom.js";

function panel(name, title, ...children) {
  return h("section", { class: `card ${name}`, "data-part": name }, h("h2", {}, title), children);
}

function who({ players }, by) {
  return by === "chance" ? "Chance" : players[by];
}

export function movesPanel(state, act, point) {
  const ofSeat = ({ by, legal, refused, more }) => {
    const play = ({ event, words, odds }) =>
      h(
        "button",
        { "data-key": `${by}-${words}`, onclick: () => act("play", { by, event }) },
        words,
        odds && h("small", {}, odds),
      );
    const explain = (move) => {
      const [onpointerenter, onpointerleave] = [() => point(move), () => point(null)];
      const listeners = {
        onpointerenter,
        onpointerleave,
        onfocus: onpointerenter,
        onblur: onpointerleave,
      };
      const attributes = {
        class: "refused",
        "aria-disabled": "true",
        "data-key": `${by}-${move.words}`,
      };
      return h("button", { ...attributes, ...listeners }, move.words);
    };
    return h(
      "div",
      { "data-part": by },
      h("h3", {}, who(state, by)),
      h("div", { class: "row" }, legal.map(play), more > 0 && `and ${more} more`),
      refused.length > 0 && [
        h("h3", {}, "Refused: point at one to see why"),
        h("div", { class: "row" }, refused.map(explain)),
      ],
    );
  };
  return panel("moves", "Moves", state.moves.length ? state.moves.map(ofSeat) : "Nobody may act.");
}

function table(headings, rows) {
  const head = h(
    "tr",
    {},
    headings.map((each) => h("th", { scope: "col" }, each)),
  );
  return h("table", {}, h("thead", {}, head), h("tbody", {}, rows));
}

export function tablePanel(state) {
  const rows = state.table.map(({ name, value, seen_by, changed }) =>
    h(
      "tr",
      { class: changed && "marked", "data-part": name },
      h("th", { scope: "row" }, name),
      h("td", {}, h("code", {}, value)),
      h("td", {}, seen_by),
    ),
  );
  return panel("table", "The whole table", table(["Field", "Value", "Seen by"], rows));
}

export function chartPanel({ chart }, pointed) {
  const ofPhase = (phase) => {
    const rows = chart.rows.filter((row) => row.phase === phase);
    const isNow = phase === chart.now;
    const attributes = { scope: "row", rowspan: rows.length || 1, "aria-current": isNow && "true" };
    const name = h("th", attributes, phase, isNow && h("mark", {}, "now"));
    if (!rows.length) return h("tr", {}, name, h("td", { colspan: 3 }));
    return rows.map((row, at) => {
      const isTaken = row.branches.some((branch) => branch.taken);
      const guard = ({ name, rule, text }) => {
        const isIt = pointed?.row === row.name && pointed.guard.name === name;
        return h(
          "div",
          { class: isIt && "refusing", title: text },
          `${name} `,
          h("small", {}, rule),
        );
      };
      const branch = ({ to, when, taken }) =>
        h("div", { class: taken && "taken" }, `→ ${to} `, when && h("small", {}, `if ${when}`));
      return h(
        "tr",
        { class: isTaken && "marked" },
        at === 0 && name,
        h(
          "td",
          {},
          row.event,
          isTaken && h("mark", {}, "just taken"),
          row.reveals.length > 0 &&
            h("div", {}, h("small", {}, `reveals ${row.reveals.join(", ")}`)),
        ),
        h("td", {}, row.guards.map(guard)),
        h("td", {}, row.branches.length ? row.branches.map(branch) : "refused"),
      );
    });
  };
  return panel(
    "chart",
    "Chart",
    table(["Phase", "Event", "Guards", "Next"], chart.phases.map(ofPhase)),
  );
}

export function linePanel(state, act) {
  const labels = state.line.map(({ by, event }, at) => `${at + 1}. ${who(state, by)}: ${event}`);
  const entry = (label, to) => {
    const attributes = {
      class: to > state.at && "later",
      "aria-current": to === state.at && "step",
    };
    return h(
      "li",
      {},
      h(
        "button",
        { ...attributes, "data-key": `to-${to}`, onclick: () => act("go", { to }) },
        label,
      ),
    );
  };
  return panel("line", "Events", h("ol", {}, ["The start", ...labels].map(entry)));
}
