// A table's menu. What could spoil the game is folded away in it, from small fingers.

import { leave } from "./chairs.js";
import { button, card, confirmFirst, folded, homeLink } from "./controls.js";
import { deviceSettings } from "./device.js";
import { h } from "./dom.js";
import * as parts from "./parts.js";
import { handOverButtons, reclaimButton } from "./seats.js";
import { form, tempo } from "./settings.js";
import { site } from "./site.js";

export function menu(page) {
  const { words } = site;
  const stage = page.table?.stage;
  const hasMatch = stage === "playing" || stage === "finished";
  return [
    words.menu,
    hasMatch && [
      players(page, !page.own.length),
      parts.howToPlay(page),
      parts.score(page),
      parts.pastMatches(page),
      folded("invite", words.invite, parts.invitation(page)),
    ],
    hasMatch ? folded("grown-ups", words.grownUps, forGrownUps(page)) : forGrownUps(page),
  ];
}

function forGrownUps(page) {
  const { words } = site;
  const { table } = page;
  const isPlaying = table?.stage === "playing";
  const own = isPlaying ? table.seats.filter((seat) => seat.own && !seat.left) : [];
  const leaving = own.map((seat) => {
    const label = own.length > 1 ? `${seat.name}: ${words.leave}` : words.leave;
    return button(`leave-${table.seats.indexOf(seat)}`, label, () => leave(page, seat));
  });
  return [
    table?.can_reclaim && !table.lobby && page.own.length > 0 && players(page, true),
    isPlaying && page.setsUp && form(page, tempo(page)),
    h("h2", {}, words.device),
    deviceSettings(() => (page.table ? page.hello() : page.sheet.refresh())),
    h(
      "div",
      { class: "row ways" },
      homeLink(),
      table && handOverButtons(page),
      leaving,
      table?.is_host && (isPlaying || table.lobby) && stopButton(page),
    ),
  ];
}

function stopButton(page) {
  const { words } = site;
  const { lobby, matches } = page.table;
  const [label, question] = lobby
    ? [words.closeTable, words.reallyClose]
    : [words.stop, words.reallyStop];
  const stop = () => page.send("stop", { matches: matches.length });
  return button("stop", label, () => confirmFirst(question, label, stop), { class: "danger" });
}

/** One who has a seat can ask for another only among what is for grown-ups. */
function players(page, canAsk) {
  const { words } = site;
  const { seats, can_join } = page.table;
  const isFree = (seat) => canAsk && can_join && !seat.own && (seat.bot || seat.left);
  const rows = seats.map((seat, number) =>
    h(
      "li",
      { class: seat.own && "own", "data-seat": number },
      parts.face(seat),
      h(
        "div",
        { class: "who" },
        h("bdi", {}, seat.name),
        parts.light(seat),
        h("small", {}, parts.about(seat)),
      ),
      isFree(seat) &&
        button(`take-${number}`, words.takeOver, () => parts.join(page, number), {
          "aria-label": `${words.takeOver}: ${seat.name}`,
        }),
      canAsk && reclaimButton(page, seat, number),
    ),
  );
  const name = seats.some(isFree) && parts.joining(page);
  if (canAsk && page.own.length) {
    const others = rows.filter((row) => row.querySelector("button"));
    return (
      others.length > 0 && folded("more", words.nextName, name, h("ol", { class: "list" }, others))
    );
  }
  return card("players", words.players, name, h("ol", { class: "players list" }, rows));
}
