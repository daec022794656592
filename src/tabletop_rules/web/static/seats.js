// Seats that change hands: requests for one, and the link that moves one to another device.

import { button } from "./controls.js";
import { fill, h } from "./dom.js";
import { linkRow } from "./parts.js";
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

/** Once its seat has gone, the link has done its work. */
export function handover(page, { player, link, qr }) {
  const { words } = site;
  if (!page.table.seats.some((seat) => seat.own && seat.name === player)) return null;
  const code = h("div", { class: "qr", role: "img", "aria-label": words.qr });
  code.innerHTML = qr;
  return [words.handOver, h("p", {}, words.handOverHelp), code, linkRow(page, "handover", link)];
}
