// Offering the legal moves: on the picture, as buttons, or as a pad for each who shares the screen.

import { Choosing } from "./choosing.js";
import { fill, h, icon } from "./dom.js";
import { button } from "./parts.js";
import { site } from "./site.js";
import { Touching } from "./touching.js";

/** More moves than this are offered a word at a time. */
const MOST_BUTTONS = 12;
/** For so many milliseconds after a move, its seat's taps are the rest of a double tap. */
const DOUBLE_TAP = 400;
/** A row of the keyboard for each who shares the screen, by where the keys are. */
const ROWS = ["123456789", "QWERTYUIO", "ASDFGHJKL", "ZXCVBNM"];

let byKeyboard = false;
document.addEventListener("keydown", () => (byKeyboard = true), { capture: true });
document.addEventListener("pointerdown", () => (byKeyboard = false), { capture: true });

export class Moves {
  constructor(page, board) {
    this.page = page;
    this.board = board;
    this.element = h("div", { class: "moves", role: "group", "aria-label": site.words.moves });
    this.touching = new Touching(board, () => this.touched());
    /** By seat: the words chosen so far, when a move was sent, and a shared screen's pad. */
    this.begun = new Map();
    this.sent = new Map();
    this.pads = new Map();
    this.listening = new AbortController();
    const { signal } = this.listening;
    document.addEventListener("keydown", (event) => this.typed(event), { signal });
  }

  close() {
    this.listening.abort();
  }

  refused() {
    this.sent.clear();
    this.choosing?.clear();
    this.pads.clear();
    if (this.snapshot) this.offer(this.snapshot);
  }

  offer(snapshot) {
    const isNew = snapshot.prompt !== this.snapshot?.prompt;
    const tied = snapshot.moves.filter((move) => move.touches.length);
    const seats = new Set(snapshot.moves.map((move) => move.seat));
    const offered = JSON.stringify(snapshot.moves);
    this.snapshot = snapshot;
    const isRace = snapshot.race && snapshot.stage !== "over";
    this.isShared = this.page.own.length > 1 && (isRace || seats.size > 1);
    if (isNew || !this.isShared) this.pads.clear();
    if (isNew || offered !== this.offered) {
      this.offered = offered;
      this.choosing = tied.length && !this.isShared ? new Choosing(tied) : null;
      if (isNew) this.begun.clear();
    }
    this.show();
  }

  show() {
    const { snapshot, choosing } = this;
    this.touching.offer(choosing, snapshot.race);
    this.element.classList.toggle("shared", this.page.own.length > 1);
    if (this.isShared) {
      this.showPads();
    } else {
      const plain = snapshot.moves.filter((move) => !move.touches.length);
      const complete = (choosing?.complete ?? []).map((move) =>
        this.moveButton(move, { class: "main" }),
      );
      const undo = () => {
        choosing.clear();
        this.show();
      };
      fill(
        this.element,
        choosing && !complete.length && h("p", { class: "hint" }, snapshot.picture.hint),
        h(
          "div",
          { class: "row" },
          complete,
          choosing?.picked.size > 0 && button("undo", site.words.undo, undo),
          plain.length > 0 && this.wordButtons(plain),
        ),
      );
    }
    this.guideFocus();
  }

  /** A touch that could be a part of something else waits for its button. Others play at once. */
  touched() {
    const { open, moves } = this.choosing;
    const isPlain = moves.every(({ touches, event }) => {
      return touches.length === 1 && (this.snapshot.race || event.type === moves[0].event.type);
    });
    if (isPlain && open.length === 1 && !open[0].lacks.length) {
      if (!this.play(open[0].move)) this.choosing.clear();
    }
    this.show();
    this.element.querySelector(".main")?.scrollIntoView({ block: "nearest" });
  }

  play({ seat, event }) {
    const { prompt } = this.snapshot;
    if (performance.now() - this.sent.get(seat) < DOUBLE_TAP) return false;
    this.sent.set(seat, performance.now());
    this.page.send("play", { seat, event, prompt });
    return true;
  }

  moveButton(move, attributes) {
    const label = move.words.join(" ");
    const key = `move-${move.seat}-${label}`;
    if (this.isShared) return this.padButton(key, label, move, attributes);
    return button(key, label, () => this.play(move), { "data-move": true, ...attributes });
  }

  wordButtons(moves) {
    const { seat } = moves[0];
    const begun = this.begun.get(seat) ?? [];
    const left = moves.filter((move) => begun.every((word, at) => move.words[at] === word));
    const go = (words) => () => {
      this.begun.set(seat, words);
      this.pads.delete(seat);
      this.show();
    };
    const back = begun.length > 0 && button(`undo-${seat}`, site.words.undo, go([]));
    if (left.length <= MOST_BUTTONS)
      return [
        left.map((move) => this.moveButton(move, { class: left.length === 1 && "main" })),
        back,
      ];
    const buttons = [...new Set(left.map((move) => move.words[begun.length]))].map((word) => {
      const same = left.filter((move) => move.words[begun.length] === word);
      if (same.length === 1 || word === undefined) return same.map((move) => this.moveButton(move));
      const words = [...begun, word];
      return button(`word-${seat}-${word}`, `${words.join(" ")} …`, go(words), {
        "data-move": true,
      });
    });
    return [buttons, back];
  }

  /** A pad stays where it is for the whole race, so that no button moves under a finger. */
  showPads() {
    for (const seat of this.page.own) {
      const moves = this.snapshot.moves.filter((move) => move.seat === seat);
      if (moves.length && !this.pads.has(seat)) this.pads.set(seat, this.pad(seat, moves));
      if (this.pads.has(seat)) this.pads.get(seat).disabled = !moves.length;
    }
    const pads = this.page.own.flatMap((seat) => this.pads.get(seat) ?? []);
    const { children } = this.element;
    if (pads.length !== children.length || pads.some((pad, at) => pad !== children[at]))
      fill(this.element, pads);
  }

  pad(seat, moves) {
    const { name, emblem } = this.page.table.seats[seat];
    const areTaps = moves.every(({ touches }) => touches.length === 1 && touches[0].length === 1);
    return h(
      "fieldset",
      { class: "pad", "data-pad": seat, "aria-label": name },
      h("div", { class: "owner" }, emblem && icon(emblem), h("bdi", {}, name)),
      h(
        "div",
        { class: "keys" },
        areTaps ? moves.map((move, at) => this.padKey(move, at)) : this.wordButtons(moves),
      ),
    );
  }

  padKey(move, at) {
    const { piece } = this.board.shown.get(move.touches[0][0]);
    const face = [icon(piece.art, piece.size), String(at + 1)];
    return this.padButton(`key-${move.seat}-${at}`, face, move, { "aria-label": piece.label });
  }

  /** A browser clicks for one finger only, so several at once must count when they land. */
  padButton(key, face, move, attributes) {
    const press = ({ currentTarget: pressed }) => {
      if (!pressed.matches(":disabled") && this.play(move)) pressed.classList.add("main");
    };
    const onclick = (event) => event.detail === 0 && press(event);
    return button(key, face, onclick, { "data-move": true, onpointerdown: press, ...attributes });
  }

  /** A digit picks the piece or button of that number. */
  typed(event) {
    const isPlain = !(event.ctrlKey || event.altKey || event.metaKey || event.repeat);
    if (!isPlain || event.target.matches("input, select") || this.page.isLost) return;
    if (this.isShared) {
      const key = /^(?:Key|Digit)(.)$/.exec(event.code)?.[1];
      const row = ROWS.findIndex((keys) => keys.includes(key));
      const pad = this.pads.get(this.page.own[row]);
      pad?.querySelectorAll("button")[ROWS[row].indexOf(key)]?.click();
    } else if (event.key === "Escape" && this.choosing) {
      this.choosing.clear();
      this.show();
    } else if (/^[1-9]$/.test(event.key) && this.snapshot?.race) {
      const chosen = this.targets[event.key - 1];
      if (chosen?.dataset.piece) this.touching.tap(chosen.dataset.piece);
      else chosen?.click();
    }
  }

  get targets() {
    return [...this.touching.leading, ...this.element.querySelectorAll("[data-move]:enabled")];
  }

  /** Whoever plays by keyboard finds the focus on what to do next, unless they have put it elsewhere. */
  guideFocus() {
    const focus = document.activeElement;
    const isLost = focus === document.body || focus.matches(".piece:not([data-state]), :disabled");
    const confirm = this.choosing?.complete.length && this.element.querySelector(".main");
    if (byKeyboard && confirm) confirm.focus();
    else if (byKeyboard && isLost) this.targets[0]?.focus({ preventScroll: true });
  }
}
