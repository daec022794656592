// Which moves the pieces that a person has picked so far can lead to. It knows no page and no rule.

export class Choosing {
  /**
   * Each move has `touches`, to be made in any order: a piece, or a piece and where it goes.
   * `likes` has, for a piece that will do for another, that other's id.
   */
  constructor(moves, likes = new Map()) {
    this.moves = moves;
    this.likes = likes;
    /** The touches that have been made, and the piece that is in hand for the next. */
    this.made = [];
    this.held = null;
  }

  /** The moves that are still possible, each with the touches that it lacks. */
  get open() {
    const made = this.made.map((touch) => this.key(touch));
    return this.moves.flatMap((move) => {
      const lacks = [...move.touches];
      for (const key of made) {
        const at = lacks.findIndex((touch) => this.key(touch) === key);
        if (at < 0) return [];
        lacks.splice(at, 1);
      }
      return [{ move, lacks }];
    });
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
    if (!this.held) return this.withLikes(touches.map(([id]) => id));
    const own = touches.filter(([id, onto]) => this.same(id, this.held) && onto);
    return this.withLikes(own.map(([, onto]) => onto));
  }

  /** The pieces that a choice can begin with. */
  get first() {
    return this.withLikes(this.moves.flatMap((move) => move.touches.map(([id]) => id)));
  }

  /** The pieces that could follow, if the one in hand is a touch by itself. */
  get beside() {
    if (!this.held || !this.can([this.held])) return new Set();
    const after = new Choosing(this.moves, this.likes);
    after.made = [...this.made, [this.held]];
    return after.next;
  }

  can(touch) {
    const key = this.key(touch);
    return this.open.some(({ lacks }) => lacks.some((each) => this.key(each) === key));
  }

  goesSomewhere(id) {
    return this.open.some(({ lacks }) => lacks.some(([own, onto]) => this.same(own, id) && onto));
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

  /** Whether some move puts that piece on another. */
  isPut(id) {
    return this.moves.some(({ touches }) => touches.some(([a, b]) => this.same(a, id) && b));
  }

  /** Take a piece in hand for a drag. One that is not put anywhere is simply picked. */
  lift(id) {
    this.drop(id);
    this.held = null;
    if (!this.isPut(id)) {
      this.tap(id);
      return;
    }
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

  /** A piece that does not go with those picked so far takes the place of the last, or of all. */
  begin(id) {
    this.held = null;
    if (!this.next.has(id)) this.made.pop();
    if (!this.next.has(id)) this.made = [];
  }

  make(touch) {
    this.made.push(touch);
    this.held = null;
  }

  kind(id) {
    return this.likes.get(id) ?? id;
  }

  same(one, other) {
    return this.kind(one) === this.kind(other);
  }

  key(touch) {
    return touch.map((id) => this.kind(id)).join("\n");
  }

  withLikes(ids) {
    const kinds = new Set(ids.map((id) => this.kind(id)));
    return new Set([...kinds, ...[...this.likes.keys()].filter((id) => kinds.has(this.kind(id)))]);
  }
}
