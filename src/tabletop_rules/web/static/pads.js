// Buttons for each of those who share a screen, so that all can press at once.

import { button } from "./controls.js";
import { fill, h, icon } from "./dom.js";
import { face } from "./parts.js";
import { site } from "./site.js";

/** A row of the keyboard for each who shares the screen, by where the keys are. */
const ROWS = ["123456789", "QWERTYUIO", "ASDFGHJKL", "ZXCVBNM"];

export class Pads {
  /** `play(move)` says whether the move was sent. */
  constructor(page, board, play) {
    this.page = page;
    this.board = board;
    this.play = play;
    this.lanes = h("div", { class: "lanes" });
    this.chooser = h("div", { class: "chooser", role: "group", "aria-label": site.words.whoRuns });
    /** By seat: the piece that it last went to, and the moves of its pad. */
    this.gone = new Map();
    this.offered = new Map();
  }

  /** A browser clicks for one finger only, so several at once must count when they land. */
  button(key, label, move, attributes) {
    const press = () => {
      if (move && this.play(move)) this.gone.set(move.seat, move.touches[0]?.[0]);
      this.showLanes(this.snapshot);
    };
    const onclick = ({ detail }) => detail === 0 && press();
    const state = { "data-move": Boolean(move), "aria-disabled": !move && "true" };
    return button(key, label, onclick, { ...state, onpointerdown: press, ...attributes });
  }

  /** The piece that a move is made by one tap on, if any. */
  target(move) {
    return isOneTap(move) && this.board.shown.get(move.touches[0][0]).piece;
  }

  isInALane(move) {
    const places = new Map(this.snapshot.picture?.lanes).get(move.seat);
    return Boolean(this.hasLanes && places?.includes(this.target(move)?.x));
  }

  /** A row for each racer, with a button under each place. They stay from round to round. */
  showLanes(snapshot) {
    this.snapshot = snapshot;
    const lanes = snapshot.picture?.lanes ?? [];
    this.hasLanes = lanes.length > 1;
    fill(this.lanes, this.hasLanes && lanes.map(([seat, places]) => this.lane(seat, places)));
    const room = this.lanes.closest(".match").style;
    room.setProperty("--lanes", this.lanes.children.length);
    room.setProperty("--pairs", Math.ceil(this.lanes.children.length / 2));
    for (const [row, [, places]] of this.hasLanes ? lanes.entries() : []) {
      const { style } = this.lanes.children[row];
      const step = places.length > 1 ? places[1] - places[0] : 120;
      style.setProperty("--step", step / snapshot.picture.width);
      style.setProperty("--first", places[0] / snapshot.picture.width);
    }
  }

  lane(seat, places) {
    const player = this.page.table.seats[seat];
    const moves = this.snapshot.moves.filter((move) => move.seat === seat);
    const gone = this.board.shown.get(this.gone.get(seat))?.piece;
    if (!gone) this.gone.delete(seat);
    const keys = places.map((x, at) => {
      const move = moves.find((each) => this.target(each)?.x === x);
      return this.button(`key-${seat}-${at}`, mark(player), move, {
        class: gone?.x === x && "gone",
        "aria-label": `${player.name}: ${move ? this.target(move).label : at + 1}`,
      });
    });
    const attributes = { class: "lane", role: "group", "aria-label": player.name };
    return h("div", { ...attributes, "data-pad": seat, "data-part": seat }, keys);
  }

  /** A piece itself has been tapped, so those who could go there are offered on top of it. */
  showChooser(moves) {
    const keys = moves.map((move) => {
      const player = this.page.table.seats[move.seat];
      return this.button(`who-${move.seat}`, mark(player), move, { "aria-label": player.name });
    });
    fill(this.chooser, keys);
    if (!keys.length) return;
    const { x, y } = this.target(moves[0]);
    const { width, height } = this.snapshot.picture;
    this.chooser.style.setProperty("--x", x / width);
    this.chooser.style.setProperty("--y", y / height);
  }

  /** For moves with no lane. A pad stays for the whole decision, so that nothing moves. */
  pads(moves, controls) {
    return this.page.own.map((seat) => {
      const own = moves.filter((move) => move.seat === seat);
      if (own.length) this.offered.set(seat, own);
      const shown = this.offered.get(seat);
      if (!shown) return null;
      const player = this.page.table.seats[seat];
      const areTaps = shown.every(isOneTap);
      return h(
        "fieldset",
        {
          class: "pad",
          "data-pad": seat,
          "data-part": seat,
          "aria-label": player.name,
          disabled: !own.length,
        },
        h("div", { class: "owner" }, face(player), h("bdi", {}, player.name)),
        h(
          "div",
          { class: "keys" },
          areTaps
            ? shown.map((move, at) => this.padKey(move, at, own.length > 0))
            : controls(shown),
        ),
      );
    });
  }

  padKey(move, at, isOpen) {
    const piece = this.board.shown.get(move.touches[0][0])?.piece;
    const label = [piece && icon(piece.art, piece.size), String(at + 1)];
    const attributes = { "aria-label": piece?.label };
    return this.button(`key-${move.seat}-${at}`, label, isOpen && move, attributes);
  }

  typed(code) {
    const key = /^(?:Key|Digit)(.)$/.exec(code)?.[1];
    const row = ROWS.findIndex((keys) => keys.includes(key));
    const pad = `[data-pad="${this.page.own[row]}"]`;
    const keys = document.querySelectorAll(`${pad}:not(:disabled) [data-move]`);
    keys[ROWS[row]?.indexOf(key)]?.click();
  }
}

function isOneTap({ touches, picks }) {
  return touches.flat().length === 1 && !picks.length;
}

/** A child finds their own emblem more quickly than their name. */
function mark({ emblem, name }) {
  return emblem ? icon(emblem) : h("bdi", {}, name);
}
