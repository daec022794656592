// The replay page. All that it shows was worked out beforehand, and is in the page as JSON.

import { Board } from "./board.js";
import { fill, glyph, h } from "./dom.js";

const { words, viewers, opensAs, links, seen, stock } = JSON.parse(
  document.getElementById("replay").textContent,
);
/** By itself it leaves a step in sight for so many seconds, and so many more for each letter. */
const LEAST = 1.2;
const PER_LETTER = 0.03;

const board = new Board(words.picture);
const controls = h("div", { class: "controls" });
const happened = h("div", { class: "card happened", "aria-live": "polite" });
const more = h("div");
const stage = h("div", { class: "felt" }, board.element);
const named = viewers.findIndex(
  (name, at) => at && location.hash === `#${encodeURIComponent(name)}`,
);
let viewer = named > 0 ? named : opensAs;
let at = 0;
let timer = null;

const [wayBack, ...downloads] = links.map(([label, href]) =>
  h("a", { class: "button", href }, label),
);
wayBack?.prepend(glyph("back"));
document
  .querySelector("main")
  .append(
    h("header", {}, wayBack, h("h1", {}, document.title)),
    stage,
    h("div", { class: "side" }, controls, happened, more, h("div", { class: "row" }, downloads)),
  );

function go(to, isPlaying = false) {
  const steps = seen[viewer];
  const number = Math.max(0, Math.min(steps.length - 1, to));
  const step = steps[number];
  const [width, height, seconds, numbers] = step.picture;
  const pieces = numbers.map((each) => ({ ...stock[each], art: stock[stock[each].art] }));
  board.show({ width, height, seconds, pieces }, number === at + 1);
  stage.style.setProperty("--shape", width / height);
  at = number;
  clearTimeout(timer);
  const reading = LEAST + PER_LETTER * step.told.join(" ").length;
  const goesOn = isPlaying && at < steps.length - 1;
  timer = goesOn && setTimeout(() => go(at + 1, true), 1000 * Math.max(step.seconds, reading));
  showControls(steps);
  const reasons = step.why.map((reason) => stock[reason]).join(" ");
  fill(
    happened,
    h("h2", {}, at ? `${words.step} ${at} / ${steps.length - 1}` : words.start),
    step.told.map((line) => h("p", {}, line)),
    reasons && h("p", { class: "why" }, h("b", {}, `${words.why} `), reasons),
  );
  const view = h("pre", { class: "words" }, stock[step.view]);
  const options = viewers.map((name, number) => h("option", { selected: number === viewer }, name));
  const viewing = h(
    "label",
    { class: "row" },
    words.as,
    h("select", { onchange: changeViewer }, options),
  );
  fill(more, viewing, h("details", { class: "card" }, h("summary", {}, words.inWords), view));
}

function showControls(steps) {
  const button = (name, onclick, more = {}) =>
    h(
      "button",
      { class: "sign", "aria-label": words[name], title: words[name], onclick, ...more },
      glyph(name),
    );
  const play = () => go(at < steps.length - 1 ? at + 1 : 0, true);
  fill(
    controls,
    h(
      "div",
      { class: "row" },
      button("first", () => go(0)),
      button("back", () => go(at - 1)),
      button(timer ? "pause" : "play", timer ? () => go(at) : play, { class: "sign main" }),
      button("forward", () => go(at + 1)),
      button("last", () => go(Infinity)),
    ),
    h("input", {
      type: "range",
      min: 0,
      max: steps.length - 1,
      value: at,
      "aria-label": words.step,
      oninput: ({ target }) => go(target.valueAsNumber),
    }),
  );
}

/** Viewers see other steps, so the place is found again by the record. */
function changeViewer({ target }) {
  const { entry } = seen[viewer][at];
  const within = at - seen[viewer].findIndex((step) => step.entry === entry);
  viewer = target.selectedIndex;
  const steps = seen[viewer];
  const last = steps.findLastIndex((step) => step.entry <= entry);
  const first = steps.findIndex((step) => step.entry === steps[last].entry);
  at = Math.min(last, first + within);
  go(at);
}

document.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (by && !event.altKey && !event.target.matches("input, select")) go(at + by);
});
go(0);
controls.querySelector(".main").focus({ preventScroll: true });
