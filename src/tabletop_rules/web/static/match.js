// During and after the game: whose move it is, the picture, and what there is to do.

import { Board } from "./board.js";
import { Clock } from "./clock.js";
import { button, signButton } from "./controls.js";
import { ending } from "./ending.js";
import { fill, glyph, h, setAttribute } from "./dom.js";
import { Moves } from "./moves.js";
import { ownTableLink, visitorsBanner } from "./parts.js";
import { inform, recall, remember, site } from "./site.js";
import { chime, sing, speak } from "./sounds.js";
import { Story } from "./story.js";

export class MatchScreen {
  constructor(page) {
    this.page = page;
    this.board = new Board(site.words.picture);
    this.moves = new Moves(page, this.board);
    this.story = new Story(() => this.showNext());
    this.clock = new Clock(() => this.showBar());
    this.bar = h("div", { class: "bar" });
    this.visitor = h("div", { class: "visitor" });
    this.next = h("div", { class: "next" });
    const { board, moves, story } = this;
    this.surface = h("div", { class: "surface" }, board.element, moves.pads.chooser);
    this.element = h(
      "div",
      { class: "match" },
      h("div", { class: "head" }, this.bar, this.visitor),
      h("div", { class: "felt" }, this.surface, moves.pads.lanes),
      h("div", { class: "dock" }, moves.element, this.next, story.latest, story.notes),
      story.aside,
    );
    page.main.replaceChildren(this.element);
    scrollTo(0, 0);
  }

  close() {
    this.clock.close();
    this.moves.close();
    this.story.close();
    delete this.page.main.dataset.play;
    this.element.remove();
  }

  refused() {
    this.moves.refused();
  }

  showTable() {
    const { page } = this;
    const { words } = site;
    const isOver = page.table.stage === "finished";
    const joinIn = button("join-in", words.joinIn, () => page.openMenu());
    const isVisitor = !page.own.length && !page.table.is_host;
    const ways = h("div", { class: "row" }, !isOver && joinIn, ownTableLink());
    fill(
      this.visitor,
      isVisitor && visitorsBanner(page, words[isOver ? "finished" : "started"], ways),
    );
  }

  showSnapshot(snapshot) {
    const { page, board } = this;
    const { picture, moves } = snapshot;
    const before = this.snapshot;
    this.snapshot = snapshot;
    const hasNews = this.story.hasNews(snapshot);
    const isYours = (each) => each?.moves.length > 0 && each.seconds_left !== null;
    if (before && isYours(snapshot) && !isYours(before) && !snapshot.race) chime("turn");
    if (snapshot.race && moves.length && before && !before.race) chime("turn");
    if (hasNews && picture) sing(picture.sound);
    if (picture?.aloud && picture.aloud !== before?.picture?.aloud) speak(picture.aloud);
    if (snapshot.notices.length) inform(snapshot.notices.join(" "));

    page.main.dataset.play = snapshot.stage;
    setAttribute(this.surface, "hidden", !picture);
    if (picture) {
      board.show(whole(picture, board));
      this.element.style.setProperty("--shape", picture.width / picture.height);
    }
    this.clock.set(snapshot, page.table.deadline);
    this.showBar();
    this.moves.offer(snapshot);
    this.story.tell(snapshot, this.status);
    this.showNext();
  }

  get status() {
    const { stage, status } = this.snapshot;
    return stage === "over" ? site.words.over : status;
  }

  showBar() {
    const { page, snapshot, clock } = this;
    const { words } = site;
    const isYours = snapshot.moves.length > 0;
    const isUrgent = isYours && clock.isShort;
    const isMuted = Boolean(recall("muted"));
    const mute = () => {
      remember("muted", !isMuted);
      this.showBar();
    };
    const canPause = page.takesPart && !["paused", "over"].includes(snapshot.stage);
    document.title = isYours ? `● ${this.status} – ${page.table.title}` : page.table.title;
    this.bar.className = `bar${isYours ? " yours" : ""}${isUrgent ? " urgent" : ""}`;
    this.element.classList.toggle("urgent", isUrgent);
    fill(
      this.bar,
      h("h1", { class: "unseen" }, page.table.title),
      h("p", {}, isUrgent ? words.hurry : this.status),
      clock.face && h("span", { class: "timer", role: "timer", title: words.timeLeft }, clock.face),
      h(
        "div",
        { class: "tools" },
        canPause && signButton("pause", "pause", words.pause, () => page.send("pause")),
        signButton("mute", isMuted ? "mute" : "loud", words.sounds, mute, {
          "aria-pressed": String(!isMuted),
        }),
        signButton("menu-in-play", "menu", words.menu, () => page.openMenu()),
      ),
    );
  }

  /** What there is to do beside a move. */
  showNext() {
    const { page, story } = this;
    const { stage } = this.snapshot;
    if (stage === "over" && story.unwritten.length) return;
    const had = this.next.querySelector("[data-next]")?.dataset.key;
    fill(
      this.next,
      stage === "over" ? ending(page, this.snapshot, story.verdict) : this.interruption(),
    );
    const next = this.next.querySelector("[data-next]");
    if (!next || next.dataset.key === had) return;
    if (stage === "over" && story.hasSeenTheEnd) chime("end");
    if (document.querySelector("dialog[open]")) return;
    next.focus({ preventScroll: true });
    this.next.scrollIntoView({ block: "nearest" });
  }

  /** A pause, or a bot that plays for someone at this screen. */
  interruption() {
    const { page } = this;
    const { words } = site;
    const { seats } = page.table;
    const main = (key, label, onclick) =>
      button(key, label, onclick, { class: "main", "data-next": true });
    const absent = page.own.filter((seat) => seats[seat].left || seats[seat].away);
    const back = (seat) => {
      const label = page.own.length > 1 ? `${seats[seat].name}: ${words.back}` : words.back;
      return main(`back-${seat}`, label, () => page.send("back", { seat }));
    };
    const byBot = (text, ...rest) =>
      h("div", { class: "card banner" }, h("p", {}, glyph("bot"), text), rest);
    const resume = () => main("resume", [glyph("play"), words.resume], () => page.send("resume"));
    return [
      this.snapshot.stage === "paused" && page.takesPart && resume(),
      absent.length > 0
        ? byBot(words.standIn, absent.map(back))
        : this.story.botMovedAt > this.moves.playedAt && byBot(words.carryOn),
    ];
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
