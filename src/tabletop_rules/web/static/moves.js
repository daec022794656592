// Offering the legal moves: on the picture, as buttons, or as a pad for each who shares the screen.

import { Choosing } from "./choosing.js";
import { fill, h, icon } from "./dom.js";
import { button } from "./parts.js";
import { Picking } from "./picking.js";
import { site } from "./site.js";
import { Touching } from "./touching.js";

/** For so many milliseconds after a move, its seat's taps are the rest of a double tap. */
const DOUBLE_TAP = 400;
/** Both of its taps are within so many pixels. */
const SAME_SPOT = 30;
/** A row of the keyboard for each who shares the screen, by where the keys are. */
const ROWS = ["123456789", "QWERTYUIO", "ASDFGHJKL", "ZXCVBNM"];

let byKeyboard = false;
document.addEventListener("keydown", () => (byKeyboard = true), { capture: true });
document.addEventListener("pointerdown", pointed, { capture: true });

/** The latest press. It is an echo if it is a double tap's second half, and lands on another thing. */
let press = {};

function pointed({ timeStamp, clientX: x, clientY: y, target }) {
  const { dataset } = target.closest("[data-key], [data-piece]") ?? {};
  const on = dataset?.key ?? dataset?.piece;
  const isDouble =
    timeStamp - press.at < DOUBLE_TAP && Math.hypot(x - press.x, y - press.y) < SAME_SPOT;
  // An echo does not begin the time again, or one who keeps tapping would never be heard.
  if (isDouble && (on !== press.on || press.isEcho)) press.isEcho = true;
  else press = { at: timeStamp, x, y, on, isEcho: false };
  byKeyboard = false;
}

export class Moves {
  constructor(page, board) {
    this.page = page;
    this.board = board;
    this.element = h("div", { class: "moves", role: "group", "aria-label": site.words.moves });
    this.touching = new Touching(board, (isDone) => this.touched(isDone));
    this.picking = new Picking((seat) => {
      this.pads.delete(seat);
      this.show(true);
      this.element.querySelector(".main")?.scrollIntoView({ block: "nearest" });
    });
    /** By seat: when a move was sent, and a shared screen's pad. */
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
      const alike = [...this.board.shown.values()].filter(({ piece }) => piece.like);
      const likes = new Map(alike.map(({ piece }) => [piece.id, piece.like]));
      this.choosing = tied.length && !this.isShared ? new Choosing(tied, likes) : null;
      if (isNew) this.picking.clear();
    }
    this.show();
  }

  show(hasPicked = false) {
    const { snapshot, choosing } = this;
    this.touching.offer(choosing, snapshot.race);
    this.element.classList.toggle("shared", this.page.own.length > 1);
    if (this.isShared) {
      this.showPads();
    } else {
      const isBegun = choosing?.picked.size > 0;
      const plain = snapshot.moves.filter((move) => !move.touches.length);
      const complete = choosing?.complete ?? [];
      const { fields, buttons } = this.picking.controls(
        isBegun ? complete : plain,
        (move, isOnly) =>
          this.moveButton(move, {
            class: (isBegun || (isOnly && (!choosing || move.picks.length))) && "main",
          }),
      );
      const undo = () => {
        choosing?.clear();
        this.picking.clear();
        this.show();
      };
      const canUndo = isBegun || this.picking.begun.size > 0;
      fill(
        this.element,
        choosing && !complete.length && h("p", { class: "hint" }, snapshot.picture.hint),
        fields,
        h("div", { class: "row" }, buttons, canUndo && button("undo", site.words.undo, undo)),
      );
    }
    this.guideFocus(hasPicked);
  }

  /** A touch waits for its button if it could be a part of more, or is on a loose piece, as in a fan. */
  touched(isDone) {
    const { open, moves } = this.choosing;
    const isPlain = moves.every(({ touches, picks, event }) => {
      const isAlike = this.snapshot.race || event.type === moves[0].event.type;
      return touches.length === 1 && !picks.length && isAlike;
    });
    const isCard = [...this.choosing.picked].some((id) => this.board.shown.get(id).piece.loose);
    if (
      isDone &&
      isPlain &&
      (this.snapshot.race || !isCard) &&
      open.length === 1 &&
      !open[0].lacks.length
    ) {
      if (!this.play(open[0].move)) this.choosing.clear();
    }
    this.show(true);
    if (isDone) this.element.querySelector(".main, .pick")?.scrollIntoView({ block: "nearest" });
  }

  play({ seat, event }) {
    const { prompt } = this.snapshot;
    if (performance.now() - this.sent.get(seat) < DOUBLE_TAP) return false;
    if (press.isEcho && !byKeyboard && !this.isShared) return false;
    this.sent.set(seat, performance.now());
    this.page.send("play", { seat, event, prompt });
    return true;
  }

  moveButton(move, attributes) {
    const { label } = move;
    const key = `move-${move.seat}-${move.words.join(" ")}`;
    if (this.isShared) return this.padButton(key, label, move, attributes);
    return button(key, label, () => this.play(move), { "data-move": true, ...attributes });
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
    const areTaps = moves.every(
      ({ touches, picks }) => touches.flat().length === 1 && !picks.length,
    );
    return h(
      "fieldset",
      { class: "pad", "data-pad": seat, "aria-label": name },
      h("div", { class: "owner" }, emblem && icon(emblem), h("bdi", {}, name)),
      h(
        "div",
        { class: "keys" },
        areTaps ? moves.map((move, at) => this.padKey(move, at)) : this.padControls(moves),
      ),
    );
  }

  padControls(moves) {
    const { fields, buttons } = this.picking.controls(moves, (move) => this.moveButton(move));
    return [fields, buttons];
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
    return [
      ...this.touching.leading,
      ...this.element.querySelectorAll("[data-move]:enabled, select"),
    ];
  }

  /** Whoever plays by keyboard finds the focus on what to do next, unless they have put it elsewhere. */
  guideFocus(hasPicked) {
    const focus = document.activeElement;
    const isLost =
      focus === document.body ||
      focus.matches(".piece:not([data-state]), :disabled") ||
      (hasPicked && focus.matches('[aria-pressed="true"]'));
    const isChosen = this.choosing?.complete.length || this.picking.begun.size;
    const confirm = isChosen && !focus.matches("select") && this.element.querySelector(".main");
    if (byKeyboard && confirm) confirm.focus();
    else if (byKeyboard && isLost) this.targets[0]?.focus({ preventScroll: true });
  }
}
