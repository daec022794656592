// The lobby's chairs. The free ones are there too, so that an arrival moves nothing.

import { button, confirmFirst } from "./controls.js";
import { glyph, h, icon } from "./dom.js";
import { about, face, light } from "./parts.js";
import { reclaimButton } from "./seats.js";
import { say, site } from "./site.js";

/** `addBot` is for one who may. */
export function chairs(page, addBot) {
  const { seats, lobby } = page.table;
  const meanings = new Map(lobby.places.map((place) => [place.meaning, place.emblem]).reverse());
  meanings.delete(null);
  const legend = [...meanings].reverse();
  return [
    h(
      "div",
      { class: "top" },
      h("h2", {}, site.words.players),
      h("p", { class: "soft" }, say("freeSeats", { count: lobby.places.length - seats.length })),
    ),
    h(
      "ol",
      { class: `chairs players of-${lobby.places.length}` },
      lobby.places.map((place, at) =>
        seats[at] ? taken(page, seats[at], at) : free(place, at, at === seats.length && addBot),
      ),
    ),
    legend.map(([meaning, emblem]) =>
      h("p", { class: "meaning" }, emblem && icon(emblem), meaning),
    ),
  ];
}

function free({ role, emblem, needed }, number, addBot) {
  const parts = [
    emblem ? icon(emblem) : glyph("chair"),
    h("span", {}, site.words.free),
    h("small", {}, addBot ? `+ ${site.words.addBot}` : role),
  ];
  const attributes = { class: needed ? "free needed" : "free" };
  return h(
    "li",
    { "data-part": `free-${number}` },
    addBot ? button("free", parts, addBot, attributes) : h("div", attributes, parts),
  );
}

function taken(page, seat, number) {
  // A bot that has just been added comes up under the finger.
  const open = ({ detail }) =>
    detail < 2 && page.openSheet("chair", () => choices(page, seat.name));
  return h(
    "li",
    { class: seat.own && "own", "data-seat": number, "data-part": seat.name },
    button(
      `chair-${number}`,
      [
        light(seat),
        face(seat),
        h("bdi", { class: seat.name.length > 9 && "long" }, seat.name),
        h("small", {}, about(seat)),
      ],
      open,
    ),
  );
}

/** What a chair means, and what can be done with it. It follows its player, wherever they go. */
function choices(page, name) {
  const { words } = site;
  const { table, own } = page;
  const number = table.seats.findIndex((seat) => seat.name === name);
  const seat = table.seats[number];
  if (!seat || !table.lobby) return null;
  const send = (type, fields) => () => {
    page.closeSheet();
    page.send(type, fields);
  };
  const sit = (other) => {
    const player = table.seats[other].name;
    const label = own.length > 1 ? say("sitsHere", { who: player }) : words.sitHere;
    return button(`sit-${other}`, label, send("swap", { player, to: number }), { class: "main" });
  };
  const remove = send("remove", { player: name });
  const askFirst = () => confirmFirst(say("reallyRemove", { who: name }), words.remove, remove);
  const canRemove = !seat.own && (seat.bot ? page.setsUp : table.is_host);
  return [
    name,
    h("p", { class: "soft" }, about(seat)),
    h("p", {}, table.lobby.places[number].meaning),
    h(
      "div",
      { class: "row" },
      (page.setsUp || seat.bot || seat.own) && own.filter((other) => other !== number).map(sit),
      !own.length && reclaimButton(page, seat, number),
      canRemove && button("remove", words.remove, seat.bot ? remove : askFirst),
      seat.own && button("leave", words.leave, () => leave(page, seat)),
    ),
  ];
}

/** In the lobby or in a match. The last to leave ends it for all. */
export function leave(page, seat) {
  const { words } = site;
  const { seats, lobby } = page.table;
  const stays = (other) => other.name !== seat.name && !(other.bot || other.left || other.away);
  let question = say(lobby ? "reallyGo" : "reallyLeave", { who: seat.name });
  if (!seats.some(stays)) question = lobby ? words.reallyClose : words.reallyStop;
  confirmFirst(question, words.leave, () => {
    page.closeSheet();
    page.send("leave", { player: seat.name });
  });
}
