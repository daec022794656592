// Seats that change hands: requests for one, and the link that moves one to another device.

import { fill, h } from "./dom.js";
import { button, linkRow } from "./parts.js";
import { announce, site } from "./site.js";

let onShow;

/** One at a time, so that they never cover the table: this screen's own, or one that awaits it. */
export function showRequests(page) {
  const { words } = site;
  const { requests, seats } = page.table;
  const awaitsUs = ({ awaited }) => awaited.some((seat) => seats[seat].own);
  const request = requests.find(awaitsUs) ?? requests.find((each) => each.own) ?? requests[0];
  const answer = (agree) => (event) => {
    // The next request comes up under the finger, so the second half of a double tap must not count.
    if (event.detail > 1) return;
    if (request.own && !agree) page.wish = null;
    page.send("answer", { request: request.id, agree });
  };
  const plays = seats.some((seat) => seat.own && !seat.left);
  fill(
    document.getElementById("asking"),
    request &&
      h(
        "div",
        { class: "card row" },
        h("p", {}, request.text),
        h(
          "div",
          { class: "row" },
          awaitsUs(request) && button("agree", words.agree, answer(true), { class: "main" }),
          (plays || request.own) &&
            button("decline", request.own ? words.cancel : words.decline, answer(false)),
        ),
      ),
  );
  if (request && request.id !== onShow) announce([request.text]);
  onShow = request?.id;
}

/** For one whose seat is on another device. */
export function reclaimButton(page, { name, own, bot }, seat) {
  const label = site.words.mySeat;
  const reclaim = () => page.sitDown("join", { name, seat });
  return (
    page.table.can_reclaim &&
    !own &&
    !bot &&
    button(`mine-${seat}`, label, reclaim, { "aria-label": `${label}: ${name}` })
  );
}

export function handOverButtons(page) {
  const own = page.table.seats.filter((seat) => seat.own && !seat.left);
  return own.map(({ name }, at) => {
    const label = own.length > 1 ? `${name}: ${site.words.handOver}` : site.words.handOver;
    return button(`hand-over-${at}`, label, () => page.send("hand_over", { player: name }));
  });
}

export function showHandover({ player, link, qr }) {
  const { words } = site;
  const code = h("div", { class: "qr", role: "img", "aria-label": words.qr });
  code.innerHTML = qr;
  const close = button("close", words.close, () => cover.remove(), { class: "main" });
  const cover = h(
    "div",
    {
      id: "handover",
      "data-player": player,
      onkeydown: ({ key }) => key === "Escape" && close.click(),
    },
    h(
      "div",
      { class: "card", role: "dialog", "aria-label": words.handOver },
      h("h2", {}, words.handOver),
      h("p", {}, words.handOverHelp),
      code,
      linkRow("handover", link),
      close,
    ),
  );
  document.getElementById("handover")?.remove();
  document.querySelector("footer").append(cover);
  close.focus();
}

/** Once its seat has gone, the link has done its work. */
export function hideHandover({ table }) {
  const cover = document.getElementById("handover");
  if (!table.seats.some((seat) => seat.own && seat.name === cover?.dataset.player)) cover?.remove();
}
