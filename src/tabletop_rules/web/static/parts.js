// What both the lobby and the match show.

import { h, icon } from "./dom.js";
import { announce, paragraphs, remember, site } from "./site.js";

export function button(key, label, onclick, attributes = {}) {
  return h("button", { type: "button", "data-key": key, onclick, ...attributes }, label);
}

/** A part that folds away, and stays as the viewer left it. */
export function folded(key, title, ...children) {
  const open = document.querySelector(`details[data-fold="${key}"]`)?.open;
  const summary = h("summary", { "data-key": key }, title);
  return h("details", { class: "card", "data-fold": key, open }, summary, children);
}

export function players({ table }, controls) {
  const { words } = site;
  const rows = table.seats.map((seat, number) => {
    const about = [
      seat.role,
      seat.bot,
      seat.own && words.you,
      seat.left && words.hasLeft,
      seat.away && words.isAway,
    ];
    return h(
      "li",
      { class: seat.own && "own", "data-seat": number },
      seat.emblem && icon(seat.emblem),
      h(
        "div",
        { class: "who" },
        h("bdi", {}, seat.name),
        h("small", {}, about.filter(Boolean).join(" · ")),
      ),
      controls(seat, number),
    );
  });
  return [h("h2", {}, words.players), h("ol", { class: "players" }, rows)];
}

/** A field for a newcomer's name, with any buttons. Enter joins. */
export function joining(page, ...buttons) {
  const label = page.own.length ? site.words.nextName : site.words.yourName;
  const onsubmit = (event) => {
    event.preventDefault();
    join(page);
  };
  return h(
    "form",
    { class: "row join", onsubmit },
    h("label", { class: "field" }, label, page.newcomer),
    buttons,
  );
}

export function join(page, seat = null) {
  if (!page.newcomer.reportValidity()) return;
  if (!page.own.length) remember("name", page.newcomer.value);
  page.sitDown("join", { name: page.newcomer.value, seat });
}

/** A link to copy. */
export function linkRow(key, value) {
  const { words } = site;
  const link = h("input", { value, readonly: true, "aria-label": words.link, "data-key": key });
  const copy = async () => {
    link.select();
    // The clipboard is only for secure pages, and a home network has none.
    if (navigator.clipboard) await navigator.clipboard.writeText(value).catch(() => {});
    else document.execCommand("copy");
    announce([words.copied]);
  };
  return h("div", { class: "row link" }, link, button(`copy-${key}`, words.copy, copy));
}

export function invitation(page) {
  const { words } = site;
  page.code ??= h("img", { class: "qr", src: new URL("qr", page.url), loading: "lazy" });
  page.code.alt = words.qr;
  return [
    page.code,
    linkRow("link", `${site.address}tables/${page.name}`),
    h("p", { class: "soft" }, site.reach),
  ];
}

export function score({ table }) {
  const rows = table.score.map(({ name, wins, played }) =>
    h("li", {}, h("bdi", {}, name), h("b", {}, `${wins} / ${played}`)),
  );
  const title = h("h2", {}, site.words.score);
  return (
    rows.length > 0 && h("section", { class: "card" }, title, h("ol", { class: "score" }, rows))
  );
}

export function howToPlay({ table }) {
  return folded("how", site.words.howToPlay, paragraphs(table.how_to_play));
}

/** For the match of that id. `suffix` sets the keys of one pair apart from another's. */
function replayLinks({ url }, id, suffix = "") {
  const link = (key, query) => {
    const href = new URL(`${key}?match=${id}${query}`, url);
    return h("a", { class: "button", href, "data-key": key + suffix }, site.words[key]);
  };
  return [link("replay", `&language=${site.language}`), link("record", "")];
}

export function latestMatch(page) {
  return page.table.matches.slice(-1).map(({ id }) => replayLinks(page, id));
}

/** The games that have ended here, latest first. Between games, the latest has links of its own. */
export function pastMatches(page) {
  const { words } = site;
  const { matches, stage } = page.table;
  const rows = (stage === "playing" ? matches : matches.slice(0, -1)).map(({ id, winners }, at) => {
    const result = winners ? winners.join(", ") || words.nobody : words.stopped;
    const about = h("p", {}, `${at + 1}. `, winners?.length > 0 && "🏆 ", h("bdi", {}, result));
    return h("li", {}, about, h("div", { class: "row" }, replayLinks(page, id, `-${at + 1}`)));
  });
  const list = h("ol", { class: "past" }, rows.reverse());
  return rows.length > 0 && folded("past", words.pastMatches, list);
}
