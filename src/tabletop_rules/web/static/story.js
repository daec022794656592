// What has happened, in words: the latest line, the log, and the table. They wait for the picture.

import { calm } from "./board.js";
import { card, folded } from "./controls.js";
import { fill, glyph, h } from "./dom.js";
import { announce, site } from "./site.js";

const MOST_LINES = 200;
/** The part of a picture's motion after which it is plain to see what has happened. */
const ARRIVED = 0.8;
/** For no more milliseconds than this, the last words stay until the next have come. */
const BLINK = 700;
const MOST_AT_ONCE = 3;

export class Story {
  /** `told()` is called whenever the words have caught up with a picture. */
  constructor(told) {
    this.told = told;
    this.unwritten = [];
    const { words } = site;
    this.latest = h("p", { class: "latest" });
    this.notes = h("p", { class: "notes" });
    this.log = h("ol", { class: "log", tabindex: 0, "aria-label": words.log });
    this.words = h("pre", { class: "words" });
    this.history = card("log", words.log, this.log);
    this.inWords = folded("words", words.inWords, this.words);
    this.aside = h("div", { class: "aside" }, this.history, this.inWords);
    /** When a bot last moved for someone at this screen. */
    this.botMovedAt = -1;
  }

  close() {
    clearTimeout(this.waiting);
  }

  hasNews({ feed }) {
    return feed.at(-1)?.number >= this.heard;
  }

  tell(snapshot, status) {
    const { feed, picture, race, stage } = snapshot;
    const hasNews = this.hasNews(snapshot);
    const news = feed.filter((line) => line.number >= this.heard);
    this.heard = feed.length ? feed.at(-1).number + 1 : (this.heard ?? 0);
    const lines = news.map((line) => line.text && (line.by_bot ? this.marked(line) : line.text));
    const isNewStatus = status !== this.status && stage !== "over";
    const aloud = picture?.aloud !== this.aloud && picture?.aloud;
    [this.status, this.aloud] = [status, picture?.aloud];
    const spoken = new Set([...lines, aloud, isNewStatus && status].filter(Boolean));
    if (news.length || spoken.size) announce([...spoken]);
    if (news.some((line) => line.by_bot)) this.botMovedAt = performance.now();
    if (news.some(isTheEnd)) this.hasSeenTheEnd = true;

    if (hasNews) for (const earlier of this.unwritten.splice(0)) this.write(earlier);
    const isWaiting = this.unwritten.length > 0;
    this.unwritten.push(snapshot);
    if (isWaiting) return;
    if (!hasNews || race || !picture || calm.matches) {
      this.catchUp();
      return;
    }
    const wait = 1000 * ARRIVED * picture.seconds;
    if (wait > BLINK) fill(this.latest);
    clearTimeout(this.waiting);
    this.waiting = setTimeout(() => this.catchUp(), wait);
  }

  catchUp() {
    clearTimeout(this.waiting);
    for (const snapshot of this.unwritten.splice(0)) this.write(snapshot);
    this.told();
  }

  marked({ text }) {
    return `${site.words.byBot}: ${text}`;
  }

  write({ since, feed, words, notes, picture, race, moves }) {
    const shown = (line) =>
      line.by_bot ? [h("mark", {}, glyph("bot"), site.words.byBot), line.text] : line.text;
    const lines = feed.filter((line) => line.text && !isTheEnd(line));
    const lasting = lines.filter((line) => !line.fleeting);
    if (!since) this.log.replaceChildren();
    this.log.prepend(...lasting.reverse().map((line) => h("li", {}, shown(line))));
    while (this.log.children.length > MOST_LINES) this.log.lastChild.remove();
    this.history.hidden = !this.log.children.length;
    this.verdict = feed.find(isTheEnd)?.text ?? this.verdict;
    // A racer needs the question, and not where the others have gone.
    const latest = since ? lines.slice(0, MOST_AT_ONCE) : lines.slice(-1);
    if (race && moves.length && picture?.aloud) fill(this.latest, picture.aloud);
    else if (feed.length)
      fill(this.latest, !this.verdict && latest.map((line) => h("span", {}, shown(line))));
    this.words.textContent = words;
    this.notes.textContent = notes;
    if (!picture) this.inWords.open = true;
  }
}

function isTheEnd({ report }) {
  return report.type === "ended";
}
