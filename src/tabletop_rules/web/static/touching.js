// Taps, drags and keys on a board's pieces, for a `Choosing`.

import { setAttribute } from "./dom.js";

/** A press that travels so many pixels is a drag. */
const SLACK = 10;
/** One that stays within so many, and ends on its own piece, was a tap by an unsteady finger. */
const WOBBLE = 40;
const RAISED = 14;

export class Touching {
  /** `changed(isDone)` is called whenever the choice has changed, which in a drag is not done. */
  constructor(board, changed) {
    this.board = board;
    this.changed = changed;
    const on = (name, listener, options) => board.element.addEventListener(name, listener, options);
    on("pointerdown", (event) => this.pressed(event));
    on("pointermove", (event) => this.dragged(event));
    on("pointerup", (event) => this.released(event));
    on("pointercancel", (event) => this.released(event));
    on("keydown", (event) => this.typed(event));
    // A screen reader clicks with no pointer. A finger on a piece must not scroll the page.
    on(
      "click",
      (event) => event.timeStamp - (this.pointedAt ?? -1e9) > 700 && this.tap(idAt(event)),
    );
    on("touchstart", (event) => idAt(event) && event.preventDefault(), { passive: false });
  }

  /** Take a new choice, or `null`. In a race a press is enough, with no wait for the release. */
  offer(choosing, isRace) {
    if (choosing !== this.choosing) this.press = null;
    this.choosing = choosing;
    this.isRace = isRace;
    this.mark();
  }

  mark() {
    const { choosing, board } = this;
    const none = new Set();
    const { first = none, picked = none, next = none, beside = none, made = [] } = choosing ?? {};
    const onto = new Map(made);
    for (const [id, { node, piece }] of board.shown) {
      let state = null;
      if (picked.has(id)) state = "picked";
      else if (next.has(id) || beside.has(id)) state = "next";
      else if (first.has(id)) state = "other";
      setAttribute(node, "data-state", state);
      setAttribute(node, "tabindex", state && 0);
      setAttribute(node, "role", state ? "button" : (piece.label && "img") || null);
      setAttribute(node, "aria-pressed", state === "picked" && "true");
      if (this.press?.isDrag && this.press.id === id) continue;
      const { x, y } = board.shown.get(onto.get(id))?.piece ?? piece;
      const isRaised = picked.has(id) && !onto.get(id) && (piece.loose || choosing.isPut(id));
      board.displace(id, [x, isRaised ? y - RAISED : y]);
    }
  }

  /** The pieces that lead on, from left to right and top to bottom. */
  get leading() {
    const shown = [...this.board.shown.values()].filter(
      ({ node }) => node.dataset.state === "next",
    );
    return shown
      .sort((a, b) => a.piece.y - b.piece.y || a.piece.x - b.piece.x)
      .map(({ node }) => node);
  }

  tap(id) {
    if (!id || !this.choosing) return;
    this.choosing.tap(id);
    this.changed(true);
  }

  pressed(event) {
    this.pointedAt = event.timeStamp;
    const id = idAt(event);
    if (!id || event.button) return;
    if (this.isRace && !this.choosing.isPut(id)) {
      this.tap(id);
      return;
    }
    this.press = { id, pointer: event.pointerId, x: event.clientX, y: event.clientY };
    this.board.element.setPointerCapture(event.pointerId);
  }

  dragged(event) {
    const { press } = this;
    if (press?.pointer !== event.pointerId) return;
    const distance = Math.hypot(event.clientX - press.x, event.clientY - press.y);
    press.farthest = Math.max(press.farthest ?? 0, distance);
    const isFar = distance > SLACK;
    const canLift = this.choosing.isPut(press.id) || this.board.shown.get(press.id).piece.loose;
    if (!press.isDrag && isFar && canLift) {
      press.isDrag = true;
      press.before = { made: [...this.choosing.made], held: this.choosing.held };
      this.choosing.lift(press.id);
      this.board.element.append(this.board.shown.get(press.id).node);
      this.changed(false);
    }
    if (press.isDrag) this.board.displace(press.id, this.point(event), 0);
  }

  released(event) {
    const { press } = this;
    this.pointedAt = event.timeStamp;
    if (press?.pointer !== event.pointerId) return;
    this.press = null;
    const isMeant = event.type === "pointerup";
    if (!press.isDrag) {
      if (isMeant) this.tap(press.id);
      return;
    }
    // It is put back unless it ends on what it goes to, or it goes to nothing and is well away.
    const { choosing } = this;
    const target = this.nearest([...choosing.next, press.id], this.point(event));
    const isWobble = target === press.id && press.farthest < WOBBLE;
    if (isMeant && isWobble) Object.assign(choosing, press.before).tap(press.id);
    else if (isMeant && target && target !== press.id) choosing.tap(target);
    else if (!isMeant || target || choosing.isPut(press.id)) choosing.drop(press.id);
    this.board.restack();
    this.changed(true);
  }

  typed(event) {
    const id = idAt(event);
    const by = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
    if (!id || !(by || event.key === "Enter" || event.key === " ")) return;
    event.preventDefault();
    const { leading } = this;
    if (by) leading.at((leading.indexOf(event.target) + by) % leading.length)?.focus();
    else if (!event.repeat) this.tap(id);
  }

  point({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
      this.board.element.getScreenCTM().inverse(),
    );
    return [x, y];
  }

  /** The piece whose box a point is in, or close to. */
  nearest(ids, [x, y]) {
    const distance = (id) => {
      const { piece } = this.board.shown.get(id);
      return Math.max(Math.abs(x - piece.x) / piece.size[0], Math.abs(y - piece.y) / piece.size[1]);
    };
    return ids.filter((id) => distance(id) < 0.9).sort((a, b) => distance(a) - distance(b))[0];
  }
}

function idAt(event) {
  return event.target.closest("[data-state]")?.dataset.piece;
}
