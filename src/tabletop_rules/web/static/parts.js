// What both the lobby and the match show.

import { button, card, folded, homeLink, nameInput, paragraphs } from "./controls.js";
import { glyph, h, icon } from "./dom.js";
import { announce, inform, recall, remember, say, site } from "./site.js";

/** Its emblem, or else what kind of player has it. */
export function face(seat) {
  return seat.emblem ? icon(seat.emblem) : glyph(seat.bot ? "bot" : "person");
}

/** All that there is to say of a seat, beside its name. */
export function about(seat) {
  const { words } = site;
  const isOffline = !(seat.bot || seat.left || seat.connected);
  const facts = [
    seat.role,
    seat.host && words.host,
    seat.bot,
    seat.own && words.you,
    seat.left && words.hasLeft,
    seat.away && words.isAway,
    isOffline && words.offline,
  ];
  return facts.filter(Boolean).join(" · ");
}

/** A light that is on while a person is connected. */
export function light({ bot, connected }) {
  return !bot && h("span", { class: connected ? "light on" : "light" });
}

/** What one with no part in the table finds at its top. */
export function visitorsBanner(page, text, ...controls) {
  const { words } = site;
  const hadSeat = page.tokens.held.length > 0 && words.seatGone;
  return h(
    "section",
    { class: "card banner", "data-part": "visitor" },
    hadSeat && h("p", { class: "wrong", role: "alert" }, page.notice ?? hadSeat),
    h("p", {}, text),
    controls,
  );
}

export function ownTableLink() {
  return homeLink(site.words.ownTable, "own-table");
}

/** A field for a newcomer's name, with any buttons. Enter joins. */
export function joining(page, ...buttons) {
  const isFirst = !page.own.length;
  const onsubmit = (event) => {
    event.preventDefault();
    join(page);
  };
  const input = nameInput(isFirst ? (page.suggestion ??= recall("name") ?? "") : "", {
    "data-next": isFirst && !page.table.is_host,
  });
  return h(
    "form",
    { class: "row join", "data-part": "join", onsubmit },
    h("label", { class: "field" }, site.words[isFirst ? "yourName" : "nextName"], input),
    buttons,
  );
}

export function join(page, seat = null) {
  const input = document.querySelector("[name=player]");
  if (!input.reportValidity()) return;
  if (!page.own.length) remember("name", (page.suggestion = input.value));
  page.sitDown("join", { name: input.value, seat });
}

let copied;

/** A link to copy. */
export function linkRow(page, key, value) {
  const { words } = site;
  const link = h("input", { value, readonly: true, "aria-label": words.link, "data-key": key });
  const show = (link) => {
    copied = link;
    page.show();
  };
  const copy = async ({ currentTarget }) => {
    currentTarget.previousSibling.select();
    if (!(await toClipboard(value))) {
      inform(words.notCopied);
      return;
    }
    show(value);
    announce([words.copied]);
    setTimeout(() => show(null), 2500);
  };
  const label = copied === value ? [glyph("yes"), words.copied] : words.copy;
  return h("div", { class: "row link" }, link, button(`copy-${key}`, label, copy));
}

/** The clipboard is only for secure pages, and a home network has none. */
async function toClipboard(text) {
  if (!navigator.clipboard) return document.execCommand("copy");
  return navigator.clipboard.writeText(text).then(
    () => true,
    () => false,
  );
}

export function invitation(page) {
  const { words } = site;
  const code = `${page.name.slice(0, 3)} ${page.name.slice(3, 6)}`;
  const address = site.address.replace(/^https?:\/\/|\/$/g, "");
  return [
    h(
      "div",
      { class: "invitation" },
      h("img", { class: "qr", src: new URL("qr", page.url), alt: words.qr, loading: "lazy" }),
      h(
        "div",
        {},
        h("p", { class: "code", "data-key": "table-code" }, code),
        h("p", { class: "soft" }, site.is_local ? site.reach : say("typeCode", { address })),
      ),
    ),
    linkRow(page, "link", `${site.address}tables/${page.name}`),
  ];
}

export function score({ table }) {
  const rows = table.score.map(({ name, wins, played }) =>
    h("li", {}, h("bdi", {}, name), h("b", {}, `${wins} / ${played}`)),
  );
  return rows.length > 0 && card("score", site.words.score, h("ol", { class: "score" }, rows));
}

export function howToPlay({ table }) {
  return folded("how", site.words.howToPlay, paragraphs(table.how_to_play));
}

/** It opens as this screen's player, by a name that is not sent to the server. */
export function replayLink(page, id, key) {
  const href = new URL(`replay?match=${id}&language=${site.language}`, page.url);
  if (page.own.length) href.hash = encodeURIComponent(page.table.seats[page.own[0]].name);
  return h("a", { class: "button", href, "data-key": key }, site.words.replay);
}

/** The games that have ended here, latest first. */
export function pastMatches(page) {
  const { words } = site;
  const rows = page.table.matches.map(({ id, winners }, at) => {
    const result = winners ? winners.join(", ") || words.nobody : words.stopped;
    const who = h(
      "p",
      {},
      `${at + 1}. `,
      winners?.length > 0 && glyph("cup"),
      h("bdi", {}, result),
    );
    return h("li", { class: "row" }, who, replayLink(page, id, `replay-${at + 1}`));
  });
  const list = h("ol", { class: "past" }, rows.reverse());
  return rows.length > 0 && folded("past", words.pastMatches, list);
}
