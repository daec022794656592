// Telling moves apart by small controls, where no touch does. It knows no rule.

import { button } from "./controls.js";
import { h } from "./dom.js";

/** No more moves of one type than this get a button each. */
const MOST_BUTTONS = 4;
/** A control with more values than this is a list that drops down. */
const MOST_KEYS = 13;

export class Picking {
  /** `changed()` is called when something has been picked. */
  constructor(changed) {
    this.changed = changed;
    /** By seat: the type of event, and the value picked from each of its controls. */
    this.begun = new Map();
  }

  clear() {
    this.begun.clear();
  }

  /** The controls for one seat's moves. `offer(move, isOnly)` makes a move's own button. */
  controls(moves, offer) {
    const types = new Map();
    for (const move of moves)
      types.set(move.event.type, [...(types.get(move.event.type) ?? []), move]);
    const groups = [...types.values()];
    const isMany = (alike) => alike.length > MOST_BUTTONS && alike[0].picks.length > 0;
    const begun = this.begun.get(moves[0]?.seat);
    const many = groups.filter(isMany);
    const open =
      many.length === 1 ? many[0] : many.find(([{ event }]) => event.type === begun?.type);
    const { fields = [], confirm = null } = open ? this.form(open, offer) : {};
    const others = groups
      .filter((alike) => alike !== open)
      .map((alike) =>
        isMany(alike)
          ? this.opener(alike[0])
          : alike.map((move) => offer(move, moves.length === 1)),
      );
    return { fields, buttons: [confirm, others] };
  }

  opener({ seat, event: { type }, words }) {
    const open = () => this.pick(seat, type, []);
    return button(`type-${seat}-${type}`, `${words[0]} …`, open, { "data-move": true });
  }

  /** A value can be picked only if some move has it, with those of the other controls. */
  form(moves, offer) {
    const [{ seat, event }] = moves;
    const begun = this.begun.get(seat);
    const valueOf = (move, at) => move.picks[at]?.[1] || "–";
    const fits = (move, values, but) =>
      values.every((value, at) => at === but || !value || valueOf(move, at) === value);
    let values = begun?.type === event.type ? begun.values : [];
    if (!moves.some((move) => fits(move, values))) values = [];
    const count = Math.max(...new Set(moves.map((move) => move.picks.length)));
    const fields = Array.from({ length: count }, (_, at) => {
      const every = new Set(moves.map((move) => valueOf(move, at)));
      const open = new Set(moves.filter((m) => fits(m, values, at)).map((m) => valueOf(m, at)));
      const pick = (value) =>
        this.pick(seat, event.type, Object.assign([...values], { [at]: value }));
      const name = moves.find((move) => move.picks[at]).picks[at][0] || `${moves[0].words[0]} …`;
      const key = `pick-${seat}-${at}`;
      return every.size > 1 && control(key, name, inOrder([...every]), open, values[at], pick);
    });
    const left = moves.filter((move) => fits(move, values));
    const isSettled = new Set(left.map((move) => JSON.stringify(move.picks))).size === 1;
    return { fields, confirm: isSettled && left.map((move) => offer(move, true)) };
  }

  pick(seat, type, values) {
    this.begun.set(seat, { type, values });
    this.changed();
  }
}

function inOrder(values) {
  return values.every((value) => /^-?\d+$/.test(value)) ? values.sort((a, b) => a - b) : values;
}

function control(key, name, values, open, chosen, pick) {
  if (values.length > MOST_KEYS) {
    const options = ["", ...values.filter((value) => open.has(value))].map((value) =>
      h("option", { value, selected: value === chosen }, value || "…"),
    );
    const onchange = ({ target }) => pick(target.value);
    return h("label", { class: "pick" }, name, h("select", { "data-key": key, onchange }, options));
  }
  const keys = values.map((value) =>
    button(`${key}-${value}`, value, () => pick(value), {
      "aria-pressed": String(value === chosen),
      "data-move": !chosen,
      disabled: !open.has(value),
    }),
  );
  const label = h("span", { "aria-hidden": "true" }, name);
  return h("div", { class: "pick", role: "group", "aria-label": name }, label, keys);
}
