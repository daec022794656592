// A game's picture on the page. It moves the pieces from one picture to the next.

import { setAttribute, svg } from "./dom.js";

export const calm = matchMedia("(prefers-reduced-motion: reduce)");

export class Board {
  constructor(label) {
    this.element = svg("svg", { class: "board", role: "group", "aria-label": label });
    /** By id: the piece, its elements, and where it is `at`. */
    this.shown = new Map();
  }

  show(picture, animate = true) {
    const duration = animate && this.shown.size && !calm.matches ? 1000 * picture.seconds : 0;
    this.element.setAttribute("viewBox", `0 0 ${picture.width} ${picture.height}`);
    const ids = new Set(picture.pieces.map((piece) => piece.id));
    for (const [id, { node }] of this.shown) {
      if (!ids.has(id)) this.remove(id, node, duration);
    }
    for (const piece of picture.pieces) this.draw(piece, duration);
    this.order = [...ids];
    this.restack();
  }

  /** Put the pieces back to front. Few need to move, and one that does would lose the focus. */
  restack() {
    let previous = null;
    for (const { node } of this.order.map((id) => this.shown.get(id))) {
      if (previous?.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_PRECEDING)
        previous.after(node);
      previous = node;
    }
  }

  /** Put a piece elsewhere than its picture has it, or back. */
  displace(id, to, duration = 200) {
    this.move(this.shown.get(id), to, calm.matches ? 0 : duration);
  }

  /** Show at once that a touch has counted, whenever its move may come. */
  flash(id) {
    const ring = { stroke: "#2a7fff", strokeWidth: 10, strokeDasharray: "none" };
    this.shown
      .get(id)
      .box.animate([ring, { ...ring, offset: 0.7 }, { ...ring, strokeWidth: 0 }], 700);
  }

  draw(piece, duration) {
    const isNew = !this.shown.has(piece.id);
    const shown = this.shown.get(piece.id) ?? this.add(piece);
    const before = shown.piece;
    shown.piece = piece;
    if (isNew || piece.art !== before.art) shown.art.innerHTML = piece.art;
    const [width, height] = piece.size;
    for (const [name, value] of Object.entries({ x: -width / 2, y: -height / 2, width, height })) {
      shown.box.setAttribute(name, value);
    }
    if (!shown.node.hasAttribute("tabindex"))
      setAttribute(shown.node, "role", piece.label ? "img" : null);
    setAttribute(shown.node, "data-loose", piece.loose);
    setAttribute(shown.node, "aria-label", piece.label || null);
    setAttribute(shown.node, "aria-hidden", piece.label ? null : "true");
    if (isNew && duration) shown.node.animate({ opacity: [0, 1] }, Math.min(250, 0.4 * duration));
    if (isNew || piece.x !== before.x || piece.y !== before.y) {
      this.move(shown, [piece.x, piece.y], duration, piece.arc);
    }
  }

  add(piece) {
    const [art, box] = [svg("g"), svg("rect", { class: "box", rx: 14 })];
    const node = svg("g", { class: "piece", "data-piece": piece.id }, art, box);
    const shown = { piece, node, art, box, at: piece.origin ?? [piece.x, piece.y] };
    node.style.transform = translation(shown.at);
    this.element.append(node);
    this.shown.set(piece.id, shown);
    return shown;
  }

  /** It stays whole for a moment, so that what takes its place has arrived. */
  remove(id, node, duration) {
    this.shown.delete(id);
    if (!duration) {
      node.remove();
      return;
    }
    for (const name of [
      "data-piece",
      "data-state",
      "data-loose",
      "role",
      "tabindex",
      "aria-label",
      "aria-pressed",
    ]) {
      node.removeAttribute(name);
    }
    node.setAttribute("aria-hidden", "true");
    const time = Math.min(duration, 600);
    node.animate([{ opacity: 1 }, { opacity: 1, offset: 0.6 }, { opacity: 0 }], {
      duration: time,
      fill: "forwards",
    });
    setTimeout(() => node.remove(), time);
  }

  move(shown, to, duration, arc = 0) {
    if (String(to) === String(shown.at)) return;
    const from = shown.motion?.playState === "running" ? position(shown.node) : shown.at;
    shown.motion?.cancel();
    shown.at = to;
    shown.node.style.transform = translation(to);
    if (!duration) return;
    const frame = (point, offset) => ({
      transform: translation(point),
      offset,
      easing: "ease-in-out",
    });
    const detour = arc
      ? [frame([from[0], from[1] + arc], 0.2), frame([to[0], to[1] + arc], 0.8)]
      : [];
    shown.motion = shown.node.animate([frame(from, 0), ...detour, frame(to, 1)], duration);
  }
}

function translation([x, y]) {
  return `translate(${x}px, ${y}px)`;
}

function position(node) {
  const { e, f } = new DOMMatrix(getComputedStyle(node).transform);
  return [e, f];
}
