// Which moves the pieces that a person has picked so far can lead to. It knows no page and no rule.

export class Choosing {
  /** Each move has `touches`, to be made in any order: a piece, or a piece and where it goes. */
  constructor(moves) {
    this.moves = moves;
    /** The touches that have been made, and the piece that is in hand for the next. */
    this.made = [];
    this.held = null;
  }

  /** The moves that are still possible, each with the touches that it lacks. */
  get open() {
    const made = new Set(this.made.map(key));
    return this.moves
      .map((move) => ({ move, lacks: move.touches.filter((touch) => !made.has(key(touch))) }))
      .filter(({ move, lacks }) => lacks.length === move.touches.length - made.size);
  }

  get complete() {
    return this.open.filter(({ lacks }) => !lacks.length).map(({ move }) => move);
  }

  get picked() {
    return new Set([...this.made.map(([id]) => id), ...(this.held ? [this.held] : [])]);
  }

  /** The pieces that take the choice further. */
  get next() {
    const touches = this.open.flatMap(({ lacks }) => lacks);
    if (!this.held) return new Set(touches.map(([id]) => id));
    return new Set(
      touches.filter(([id, onto]) => id === this.held && onto).map(([, onto]) => onto),
    );
  }

  /** The pieces that a choice can begin with. */
  get first() {
    return new Set(this.moves.flatMap((move) => move.touches.map(([id]) => id)));
  }

  /** The pieces that could follow, if the one in hand is a touch by itself. */
  get beside() {
    if (!this.held || !this.can([this.held])) return new Set();
    const after = new Choosing(this.moves);
    after.made = [...this.made, [this.held]];
    return after.next;
  }

  can(touch) {
    return this.open.some(({ lacks }) => lacks.some((each) => key(each) === key(touch)));
  }

  goesSomewhere(id) {
    return this.open.some(({ lacks }) => lacks.some((touch) => touch[0] === id && touch[1]));
  }

  tap(id) {
    if (this.held && this.can([this.held, id])) {
      this.make([this.held, id]);
    } else if (this.picked.has(id)) {
      this.drop(id);
    } else {
      if (this.beside.has(id)) this.made.push([this.held]);
      this.begin(id);
      if (this.goesSomewhere(id)) this.held = id;
      else if (this.can([id])) this.make([id]);
    }
  }

  canLift(id) {
    return this.moves.some((move) => move.touches.some((touch) => touch[0] === id && touch[1]));
  }

  /** Take a piece in hand for a drag. */
  lift(id) {
    this.drop(id);
    this.held = null;
    if (!this.goesSomewhere(id)) this.made = [];
    this.held = id;
  }

  drop(id) {
    this.made = this.made.filter(([first]) => first !== id);
    if (this.held === id) this.held = null;
  }

  clear() {
    this.made = [];
    this.held = null;
  }

  /** A piece that does not go with those picked so far starts afresh. */
  begin(id) {
    this.held = null;
    if (!this.next.has(id)) this.made = [];
  }

  make(touch) {
    this.made.push(touch);
    this.held = null;
  }
}

function key(touch) {
  return JSON.stringify(touch);
}
