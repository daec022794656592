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
  if (page.isJoining || !page.newcomer.reportValidity()) return;
  page.isJoining = true;
  if (!page.own.length) remember("name", page.newcomer.value);
  page.send("join", { name: page.newcomer.value, seat });
}

export function invitation(page) {
  const { words } = site;
  const value = `${site.address}tables/${page.name}`;
  const link = h("input", { value, readonly: true, "aria-label": words.link, "data-key": "link" });
  const copy = async () => {
    link.select();
    // The clipboard is only for secure pages, and a home network has none.
    if (navigator.clipboard) await navigator.clipboard.writeText(value).catch(() => {});
    else document.execCommand("copy");
    announce([words.copied]);
  };
  page.code ??= h("img", { class: "qr", src: new URL("qr", page.url), loading: "lazy" });
  page.code.alt = words.qr;
  return [
    page.code,
    h("div", { class: "row link" }, link, button("copy", words.copy, copy)),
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

export function replayLinks({ url }) {
  const replay = new URL(`replay?language=${site.language}`, url);
  return [
    h("a", { class: "button", href: replay, "data-key": "replay" }, site.words.replay),
    h(
      "a",
      { class: "button", href: new URL("record", url), "data-key": "record" },
      site.words.record,
    ),
  ];
}
