// The end of a game: who has won and why, and what comes next.

import { button } from "./controls.js";
import { glyph, h, icon } from "./dom.js";
import { replayLink } from "./parts.js";
import { say, site } from "./site.js";

/** `verdict` is the last report, which may say more than the status does. */
export function ending(page, { outcome, status }, verdict) {
  const { table, host } = page;
  const { words } = site;
  const winners = (outcome?.winners ?? []).map((seat) => table.seats[seat]);
  const why = verdict || status || table.status;
  // A short verdict says at a glance who has won. A long one needs their names above it.
  const isLong = why.length > 80;
  const faces = winners.map(({ emblem, name }) => [
    emblem && icon(emblem),
    isLong && h("bdi", {}, name),
  ]);
  // A seat with an emblem is somebody's colour, and they keep it.
  const again = () => page.send("rematch", { same_seats: table.seats.some((s) => s.emblem) });
  const rematch = button("rematch", words.rematch, again, { class: "main", "data-next": true });
  const replay = table.matches.slice(-1).map(({ id }) => replayLink(page, id, "replay"));
  if (!page.setsUp) replay[0]?.setAttribute("data-next", "");
  return h(
    "section",
    { class: winners.length ? "card ending won" : "card ending", "data-part": "ending" },
    winners.length > 0 && h("div", { class: "winners" }, glyph("cup"), faces),
    h("p", { class: isLong ? "verdict" : "verdict short" }, why),
    h("div", { class: "row" }, page.setsUp && rematch, replay),
    !page.setsUp &&
      page.own.length > 0 &&
      host &&
      h("p", { class: "soft" }, say("hostRematches", { who: host.name })),
  );
}
