// During and after the game: whose move it is, the picture, what has happened, and the controls.

import { Board } from "./board.js";
import { fill, h, setAttribute } from "./dom.js";
import { Moves } from "./moves.js";
import * as parts from "./parts.js";
import { handOverButtons, reclaimButton } from "./seats.js";
import { announce, site, warn } from "./site.js";

const { button } = parts;
const MOST_LINES = 200;

export class MatchScreen {
  constructor(page) {
    const { words } = site;
    this.page = page;
    this.board = new Board(words.picture);
    this.moves = new Moves(page, this.board);
    this.status = h("p", { tabindex: -1 });
    this.timer = h("span", { class: "timer", role: "timer", title: words.timeLeft });
    this.bar = h("div", { class: "bar" }, this.status, this.timer);
    this.latest = h("p", { class: "latest" });
    this.words = h("pre", { class: "words" });
    this.notes = h("p", { class: "notes" });
    this.next = h("div", { class: "row next" });
    this.log = h("ol", { class: "log", tabindex: 0, "aria-label": words.log });
    this.side = h("div");
    this.inWords = h("div");
    const { bar, board, latest, notes, moves, next, inWords } = this;
    const log = h("section", { class: "card" }, h("h2", {}, words.log), this.log);
    const felt = h(
      "div",
      { class: "felt" },
      bar,
      board.element,
      moves.element,
      next,
      latest,
      notes,
      inWords,
    );
    fill(page.main, h("div", { class: "columns match" }, felt, h("div", {}, log, this.side)));
    this.ticking = setInterval(() => this.showTime(), 250);
    scrollTo(0, 0);
  }

  close() {
    clearInterval(this.ticking);
    this.moves.close();
  }

  refused() {
    this.moves.refused();
  }

  showTable() {
    const { page } = this;
    const { words } = site;
    const isPlaying = page.table.stage === "playing";
    const isFree = (seat) => page.table.can_join && !seat.own && (seat.bot || seat.left);
    const control = (key, label, seat, onclick) =>
      button(key, label, onclick, { "aria-label": `${label}: ${seat.name}` });
    const leave = (seat) => {
      const stays = (other) => other !== seat && !(other.bot || other.left || other.away);
      const isLast = isPlaying && !page.table.seats.some(stays);
      if (!isLast || confirm(words.reallyStop)) page.send("leave", { player: seat.name });
    };
    const controls = (seat, number) => [
      isFree(seat) &&
        control(`take-${number}`, words.takeOver, seat, () => parts.join(page, number)),
      reclaimButton(page, seat, number),
      seat.own && !seat.left && control(`leave-${number}`, words.leave, seat, () => leave(seat)),
    ];
    const matches = page.table.matches.length;
    const stop = () => confirm(words.reallyStop) && page.send("stop", { matches });
    this.pause =
      this.takesPart &&
      isPlaying &&
      button("pause", words.pause, () => page.send("pause"), { class: "small" });
    fill(this.bar, this.status, this.timer, this.pause);
    fill(
      this.side,
      h(
        "section",
        { class: "card" },
        parts.players(page, controls),
        !page.own.length && h("p", { class: "soft" }, words.watching),
        page.table.seats.some(isFree) && parts.joining(page),
        h(
          "div",
          { class: "row" },
          handOverButtons(page),
          this.takesPart && isPlaying && button("stop", words.stop, stop),
        ),
      ),
      parts.score(page),
      parts.pastMatches(page),
      parts.howToPlay(page),
      parts.folded("invite", words.invite, parts.invitation(page)),
    );
  }

  get takesPart() {
    return this.page.table.seats.some((seat) => seat.own && !seat.left);
  }

  showSnapshot(snapshot) {
    const { page, board } = this;
    const status = snapshot.status || page.table.status;
    const isNews = status !== this.status.textContent;
    this.status.textContent = status;
    this.bar.classList.toggle("yours", snapshot.moves.length > 0);
    this.endsAt =
      snapshot.seconds_left === null ? null : performance.now() + 1000 * snapshot.seconds_left;
    this.snapshot = snapshot;
    this.showTime();
    page.main.dataset.play = snapshot.stage;
    if (this.pause) this.pause.hidden = snapshot.stage === "paused";
    setAttribute(board.element, "hidden", !snapshot.picture);
    if (snapshot.picture) board.show(whole(snapshot.picture, board));
    this.showWords(snapshot);
    const news = this.showFeed(snapshot);
    const isRepeat = snapshot.outcome && news.length > 0;
    if (news.length || isNews) announce([...news, isNews && !isRepeat && status].filter(Boolean));
    if (snapshot.notices.length) warn(snapshot.notices.join(" "));
    this.showNext(snapshot);
    this.moves.offer(snapshot);
    for (const row of this.side.querySelectorAll("[data-seat]")) {
      setAttribute(
        row,
        "aria-current",
        snapshot.awaited.includes(Number(row.dataset.seat)) && "true",
      );
    }
  }

  showWords({ picture, words, notes }) {
    this.words.textContent = words;
    this.notes.textContent = notes;
    if (this.hasPicture === Boolean(picture)) return;
    this.hasPicture = Boolean(picture);
    fill(
      this.inWords,
      picture
        ? parts.folded("words", site.words.inWords, this.words)
        : h("div", { class: "card" }, this.words),
    );
    if (picture) this.notes.after(this.inWords);
    else this.bar.after(this.inWords);
  }

  /** Returns the lines that are new to the viewer. */
  showFeed({ since, feed }) {
    if (!since) fill(this.log);
    const lasting = feed.filter((line) => line.text && !line.fleeting);
    this.log.prepend(...lasting.reverse().map((line) => h("li", {}, line.text)));
    while (this.log.children.length > MOST_LINES) this.log.lastChild.remove();
    const last = feed.at(-1);
    if (!last) return [];
    this.latest.textContent = feed.findLast((line) => line.text)?.text ?? "";
    const first = this.heard ?? last.number;
    this.heard = last.number + 1;
    const news = feed.filter((line) => line.number >= first);
    if (news.length) announce([]);
    return news.map((line) => line.text).filter(Boolean);
  }

  /** What there is to do beside a move. */
  showNext({ stage }) {
    const { page } = this;
    const { words } = site;
    const main = (key, label, onclick) => button(key, label, onclick, { class: "main" });
    const absent = page.own.filter(
      (seat) => page.table.seats[seat].left || page.table.seats[seat].away,
    );
    const back = (seat) =>
      main(`back-${seat}`, `${page.table.seats[seat].name}: ${words.back}`, () =>
        page.send("back", { seat }),
      );
    const wasEmpty = !this.next.children.length;
    if (stage === "over") {
      fill(
        this.next,
        page.own.length > 0 && main("rematch", words.rematch, () => page.send("rematch")),
        parts.latestMatch(page),
      );
    } else {
      fill(
        this.next,
        stage === "paused" &&
          this.takesPart &&
          main("resume", words.resume, () => page.send("resume")),
        absent.length > 0 && [h("p", {}, words.standIn), absent.map(back)],
      );
    }
    if (wasEmpty && this.next.children.length) this.next.scrollIntoView({ block: "nearest" });
  }

  showTime() {
    const { snapshot, endsAt } = this;
    this.timer.hidden = !endsAt;
    if (!endsAt) return;
    const running = (endsAt - performance.now()) / 1000;
    const left = Math.max(
      0,
      Math.ceil(snapshot.stage === "paused" ? snapshot.seconds_left : running),
    );
    this.timer.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    const isShort = left <= Math.min(15, this.page.table.deadline / 4);
    if (isShort && !this.timer.matches(".short") && snapshot.moves.length)
      announce([site.words.hurry]);
    this.timer.classList.toggle("short", isShort);
  }
}

/** A picture comes without the pieces that have not changed. */
function whole(picture, board) {
  const changed = new Map(picture.pieces.map((piece) => [piece.id, piece]));
  return {
    ...picture,
    pieces: picture.order.map((id) => changed.get(id) ?? board.shown.get(id).piece),
  };
}
