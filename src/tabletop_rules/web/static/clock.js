// The time that is left for a decision, and the warning before it ends.

import { announce, site } from "./site.js";
import { chime } from "./sounds.js";

export class Clock {
  /** `changed()` is called whenever it has another `face`. */
  constructor(changed) {
    this.ticking = setInterval(() => {
      const { face } = this;
      if (this.snapshot) this.read();
      if (face !== this.face) changed();
    }, 250);
  }

  close() {
    clearInterval(this.ticking);
  }

  set(snapshot, deadline) {
    this.snapshot = snapshot;
    this.setAt = performance.now();
    this.warning = Math.min(30, deadline / 4);
    this.read();
  }

  read() {
    const { seconds_left, stage, moves } = this.snapshot;
    const gone = stage === "paused" ? 0 : (performance.now() - this.setAt) / 1000;
    const left = Math.max(0, Math.ceil(seconds_left - gone));
    const isRunning = seconds_left !== null;
    const wasShort = this.isShort;
    this.face = isRunning && `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    this.isShort = isRunning && left <= this.warning;
    if (this.isShort && !wasShort && moves.length) {
      announce([site.words.hurry]);
      chime("hurry");
    }
  }
}
