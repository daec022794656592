// A table's page: it hands what the server sends to the lobby or to the match.

import { fill, h } from "./dom.js";
import { Link } from "./link.js";
import { lobby } from "./lobby.js";
import { MatchScreen } from "./match.js";
import { latestMatch, pastMatches } from "./parts.js";
import { hideHandover, showHandover, showRequests } from "./seats.js";
import { inform, nameInput, recall, root, showHeading, site, warn } from "./site.js";
import { Tokens } from "./tokens.js";

/** These say that the table has moved on, as it has by the second half of a double tap. */
const OVERTAKEN = ["lobby", "playing", "finished", "paused", "not-paused"];

export class TablePage {
  constructor(name) {
    this.name = name;
    this.url = new URL(`tables/${name}/`, root);
    this.main = document.querySelector("main");
    this.tokens = new Tokens(name);
    this.newcomer = nameInput(this.tokens.held.length ? "" : (recall("name") ?? ""));
    this.heading();
    this.link = new Link(new URL("socket", this.url), this);
    this.tokens.onChange(() => this.hello());
    if (location.hash) this.sitDown("claim", { code: location.hash.slice(1) });
    history.replaceState(history.state, "", location.pathname);
  }

  /** Go for a seat. It is safe to repeat, so it is sent again until it has an answer. */
  sitDown(type, fields) {
    this.wish = { type, ...fields, token: this.tokens.spare };
    this.link.send(this.wish);
  }

  send(type, fields = {}) {
    this.link.send({ type, ...fields });
  }

  heading() {
    showHeading(this.table?.title || "tabletop-rules", () => this.hello());
  }

  hello() {
    const { held, spare } = this.tokens;
    this.send("hello", { language: site.language, tokens: held, spare });
  }

  opened() {
    this.hello();
    if (this.wish) this.link.send(this.wish);
  }

  lost() {
    if (!this.isLost) warn(this.lastWord ?? site.words.lost, true);
    this.isLost = this.main.inert = true;
  }

  /** No socket has ever opened. If plain requests get through, the server says why. */
  async blocked() {
    try {
      const url = new URL(`socket?language=${site.language}`, this.url);
      const { text } = await (await fetch(url, { method: "POST" })).json();
      if (!this.link.hasOpened) this.showEnd(text);
    } catch {
      warn(site.words.unreachable, true);
    }
  }

  heard(message) {
    this.lastWord = null;
    if (message.type === "table") this.showTable(message);
    if (message.type === "snapshot") this.match.showSnapshot(message);
    if (message.type === "refusal") this.showRefusal(message);
    if (message.type === "notice") inform(message.text);
    if (message.type === "handover") showHandover(message);
    if (message.type === "seated") {
      this.tokens.keep(message.tokens);
      this.wish = null;
      this.newcomer.value = "";
    }
  }

  showTable(table) {
    if (this.isLost) warn("");
    this.isLost = this.main.inert = false;
    const isNew = table.title !== this.table?.title || site.language !== this.language;
    [this.table, this.language] = [table, site.language];
    if (isNew) this.heading();
    if (isNew || table.lobby) this.match = this.match?.close();
    this.main.dataset.stage = table.stage;
    showRequests(this);
    hideHandover(this);
    if (table.stage === "closed") this.showEnd(table.status);
    else if (table.lobby) fill(this.main, lobby(this));
    else (this.match ??= new MatchScreen(this)).showTable();
  }

  showRefusal({ reason, text }) {
    if (reason === "no-table") {
      this.link.close();
      this.showEnd(text);
      return;
    }
    // It has been taken back, or the game has ended.
    const isNoNews = reason === "declined" && (!this.wish || this.table.stage !== "playing");
    if (reason === "barred") this.tokens.renewSpare();
    if (this.table && !this.isLost) this.wish = null;
    else this.lastWord = text;
    if (!OVERTAKEN.includes(reason) && !isNoNews) warn(text, this.isLost);
    if (this.table?.lobby) fill(this.main, lobby(this));
    this.match?.refused();
  }

  showEnd(text) {
    warn("");
    this.main.inert = false;
    this.match = this.match?.close();
    const home = h("a", { href: root, class: "button" }, site.words.home);
    fill(
      this.main,
      h("div", { class: "card" }, h("p", { role: "status" }, text), home),
      this.table && [h("p", { class: "row" }, latestMatch(this)), pastMatches(this)],
    );
  }

  /** The seats of the people at this screen. */
  get own() {
    return this.table.seats.flatMap((seat, number) => (seat.own ? [number] : []));
  }
}
