// Offering the legal moves: on the picture, as buttons, or as a pad for each who shares the screen.

import { Choosing } from "./choosing.js";
import { button } from "./controls.js";
import { fill, glyph, h } from "./dom.js";
import { Pads } from "./pads.js";
import { Picking } from "./picking.js";
import { site } from "./site.js";
import { Touching } from "./touching.js";

/** For so many milliseconds after a move, its seat's taps are the rest of a double tap. */
const DOUBLE_TAP = 400;
/** Both of its taps are within so many pixels. */
const SAME_SPOT = 30;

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
    this.pads = new Pads(page, board, (move) => this.play(move));
    this.picking = new Picking(() => {
      this.show(true);
      this.element.querySelector(".main")?.scrollIntoView({ block: "nearest" });
    });
    /** By seat, when a move was sent. */
    this.sent = new Map();
    this.playedAt = -1;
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
    this.pads.gone.clear();
    if (this.snapshot) this.offer(this.snapshot);
  }

  offer(snapshot) {
    const isNew = snapshot.prompt !== this.snapshot?.prompt;
    const tied = snapshot.moves.filter((move) => move.touches.length);
    const seats = new Set(snapshot.moves.map((move) => move.seat));
    const offered = JSON.stringify(snapshot.moves);
    this.snapshot = snapshot;
    const isRace = snapshot.race && snapshot.stage !== "over";
    this.pads.showLanes(snapshot);
    const isOnlyRacer = snapshot.picture?.lanes.length === 1 && seats.size < 2;
    this.isShared = this.page.own.length > 1 && (isRace || seats.size > 1) && !isOnlyRacer;
    if (isNew || !this.isShared) this.pads.offered.clear();
    if (isNew || !isRace) this.racedFrom = null;
    if (isRace && snapshot.moves.length) this.racedFrom ??= performance.now();
    if (isNew || offered !== this.offered) {
      this.offered = offered;
      const alike = [...this.board.shown.values()].filter(({ piece }) => piece.like);
      const likes = new Map(alike.map(({ piece }) => [piece.id, piece.like]));
      const touchable = this.isShared ? tied.filter((move) => this.pads.target(move)) : tied;
      this.choosing = touchable.length ? new Choosing(touchable, likes) : null;
      if (isNew) this.picking.clear();
    }
    this.show();
  }

  show(hasPicked = false) {
    const { snapshot, choosing } = this;
    this.touching.offer(choosing, snapshot.race);
    this.pads.showChooser((this.isShared && choosing?.complete) || []);
    if (this.isShared) {
      const controls = (moves) =>
        Object.values(this.picking.controls(moves, (move) => this.moveButton(move)));
      const moves = snapshot.moves.filter((move) => !this.pads.isInALane(move));
      fill(this.element, this.pads.pads(moves, controls));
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
        h(
          "div",
          { class: "row" },
          buttons,
          canUndo && button("undo", [glyph("undo"), site.words.undo], undo),
        ),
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
      !this.isShared &&
      (this.snapshot.race || !isCard) &&
      open.length === 1 &&
      !open[0].lacks.length
    ) {
      const [id] = this.choosing.picked;
      if (this.play(open[0].move)) this.board.flash(id);
      this.choosing.clear();
    }
    this.show(true);
    if (isDone) this.element.querySelector(".main, .pick")?.scrollIntoView({ block: "nearest" });
  }

  play({ seat, event }) {
    const { prompt } = this.snapshot;
    if (performance.now() - this.sent.get(seat) < DOUBLE_TAP) return false;
    if (press.isEcho && !byKeyboard && !this.isShared) return false;
    this.playedAt = performance.now();
    this.sent.set(seat, this.playedAt);
    const took = this.racedFrom && Math.round(this.playedAt - this.racedFrom) / 1000;
    this.page.send("play", { seat, event, prompt, took });
    return true;
  }

  moveButton(move, attributes) {
    const { label } = move;
    const key = `move-${move.seat}-${move.words.join(" ")}`;
    if (this.isShared) return this.pads.button(key, label, move, attributes);
    const shown = attributes.class ? [glyph("yes"), h("span", {}, label)] : label;
    return button(key, shown, () => this.play(move), { "data-move": true, ...attributes });
  }

  /** A digit picks the piece or button of that number. */
  typed(event) {
    const isPlain = !(event.ctrlKey || event.altKey || event.metaKey || event.repeat);
    if (!isPlain || event.target.closest("input, select, dialog") || this.page.isLost) return;
    if (this.isShared) {
      this.pads.typed(event.code);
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
