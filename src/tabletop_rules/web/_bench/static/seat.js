// One seat's screen in the workbench: the site's own, fed by the page around it.

import { setAttribute } from "./dom.js";
import { MatchScreen } from "./match.js";
import { loadSite } from "./site.js";

const tell = (message) => parent.postMessage(message, location.origin);
const page = {
  main: document.querySelector("main"),
  url: location.href,
  tokens: { held: [] },
  send: (type, { seat, event }) => tell({ play: { by: seat, event } }),
};
let screen;
let refusals = new Map();

addEventListener("message", ({ origin, data: { messages, isFresh, refused } }) => {
  if (origin !== location.origin) return;
  const [table, snapshot] = messages;
  page.table = table;
  page.own = table.seats.flatMap((seat, number) => (seat.own ? [number] : []));
  if (isFresh) screen = screen?.close();
  screen ??= new MatchScreen(page);
  screen.showTable();
  screen.showSnapshot(snapshot);
  refusals = new Map(refused.map((move) => [move.piece, move]));
  for (const [id, { node }] of screen.board.shown)
    setAttribute(node, "data-refused", refusals.has(id) && !node.dataset.state);
});

document.addEventListener("pointerover", ({ target }) =>
  tell({ pointed: refusals.get(target.closest("[data-refused]")?.dataset.piece) ?? null }),
);

loadSite().then(() => tell({ isReady: true }));
