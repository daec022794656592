// The replay page. All that it shows was worked out beforehand, and is in the page as JSON.

import { Board } from "./board.js";
import { fill, h } from "./dom.js";

const data = JSON.parse(document.getElementById("replay").textContent);
const { words, steps, stock } = data;
const board = new Board(words.picture);
let at = 0;
let timer;

const viewer = h(
  "select",
  { onchange: () => go(at) },
  data.viewers.map((name, number) => h("option", { selected: number === data.opensAs }, name)),
);
const slider = h("input", {
  type: "range",
  min: 0,
  max: steps.length,
  "aria-label": words.step,
  oninput: () => go(slider.valueAsNumber),
});
const button = (label, path, to) =>
  h("button", {
    class: `arrow ${path}`,
    "aria-label": label,
    title: label,
    onclick: () => go(to()),
  });
const happened = h("div", { class: "happened", "aria-live": "polite" });
const view = h("pre", { class: "words" });
const now = h("p");
const chart = h("tbody");
const scroller = h(
  "div",
  { class: "chart", tabindex: 0, role: "group", "aria-label": words.chart },
  h("table", {}, head(), chart),
);
const rules = h("dl");

fill(
  document.querySelector("main"),
  h(
    "section",
    { class: "seen" },
    h(
      "div",
      { class: "row" },
      button(words.first, "first", () => 0),
      button(words.back, "back", () => at - 1),
      button(words.forward, "forward", () => at + 1),
      button(words.last, "last", () => steps.length),
      h("label", {}, `${words.as} `, viewer),
    ),
    slider,
    board.element,
    h("div", { class: "card" }, happened, view),
  ),
  h(
    "section",
    {},
    h("div", { class: "card" }, h("h2", {}, words.chart), now, scroller),
    h("div", { class: "card" }, h("h2", {}, words.rules), rules),
  ),
);

function head() {
  const names = [words.phase, words.event, words.guards, words.next];
  return h(
    "thead",
    {},
    h(
      "tr",
      {},
      names.map((name) => h("th", { scope: "col" }, name)),
    ),
  );
}

function go(to) {
  const number = Math.max(0, Math.min(steps.length, to));
  const isNext = number === at + 1;
  at = number;
  slider.value = at;
  const [seen, step] = [data.seen[viewer.selectedIndex][at], steps[at - 1]];
  clearTimeout(timer);
  act(isNext ? seen.pictures : seen.pictures.slice(-1), isNext);
  const count = `${words.step} ${data.skipped + at} / ${data.skipped + steps.length}`;
  fill(
    happened,
    h("h2", {}, at || data.skipped ? count : words.start),
    seen.told.map((line) => h("p", {}, line)),
    step && h("p", { class: "entry" }, `${words.record}: ${step.by}, `, h("code", {}, step.event)),
  );
  view.textContent = stock[seen.view];
  fill(
    chart,
    data.phases.map((phase) => phaseRows(phase, step)),
  );
  const marked = chart.querySelector("tr[aria-current]") ?? chart;
  scroller.scrollTop = marked.offsetTop - scroller.clientHeight / 3;
  fill(now, `${words.phase}: `, h("b", {}, step?.phase ?? data.firstPhase));
  const cited = new Set(step ? data.rows[step.row].rules : []);
  fill(
    rules,
    [...cited].map((rule) => [h("dt", {}, rule), h("dd", {}, data.rulebook[rule])]),
  );
}

/** Show a step's pictures, one after another. */
function act([[width, height, seconds, numbers], ...rest], animate) {
  const pieces = numbers.map((number) => ({ ...stock[number], art: stock[stock[number].art] }));
  board.show({ width, height, seconds, pieces }, animate);
  if (rest.length) timer = setTimeout(() => act(rest, true), 1000 * seconds + 300);
}

function phaseRows(phase, step) {
  const isNow = phase === (step?.phase ?? data.firstPhase);
  const rows = data.rows.filter((row) => row.phase === phase);
  const name = h(
    "th",
    { scope: "row", rowspan: rows.length || 1, "aria-current": isNow && "true" },
    phase,
    isNow && h("mark", {}, words.now),
  );
  if (!rows.length) return h("tr", {}, name, h("td", { colspan: 3 }));
  return rows.map((row, number) => {
    const isTaken = row === data.rows[step?.row];
    const branches = row.branches.map(([target, when], branch) =>
      h(isTaken && branch === step.branch ? "strong" : "div", {}, target + when),
    );
    return h(
      "tr",
      { "aria-current": isTaken && "step" },
      number === 0 && name,
      h("td", {}, row.event, isTaken && h("mark", {}, words.taken)),
      h(
        "td",
        {},
        row.guards.map(([guard, rule, title]) =>
          h("div", { title }, `${guard} `, h("small", {}, rule)),
        ),
      ),
      h("td", {}, branches.length ? branches : `${words.refused} (${row.rules[0]})`),
    );
  });
}

document.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (by && !event.altKey && !event.target.matches("input, select")) go(at + by);
});
go(0);
