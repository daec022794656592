// A table's page: it hands what the server sends to the lobby or to the match.

import { button, homeLink, Sheet, showHeading } from "./controls.js";
import { keepAwake } from "./device.js";
import { fill, h } from "./dom.js";
import { Link } from "./link.js";
import { lobby } from "./lobby.js";
import { MatchScreen } from "./match.js";
import { menu } from "./menu.js";
import { noteVisit } from "./mine.js";
import { pastMatches } from "./parts.js";
import { handover, showRequests } from "./seats.js";
import { ask, inform, root, site, warn } from "./site.js";
import { Tokens } from "./tokens.js";

/** These say that the table has moved on, as it has by the second half of a double tap. */
const OVERTAKEN = ["lobby", "playing", "finished", "paused", "not-paused"];

export class TablePage {
  constructor(name) {
    this.name = name;
    this.url = new URL(`tables/${name}/`, root);
    this.main = document.querySelector("main");
    this.tokens = new Tokens(name);
    this.heading();
    this.link = new Link(new URL("socket", this.url), this);
    this.tokens.onChange(() => this.hello());
    // A link may have a full stop or a bracket stuck to its end.
    const code = /^#([\w-]+)/.exec(location.hash)?.[1];
    if (code) this.sitDown("claim", { code });
    history.replaceState(history.state, "", location.pathname);
  }

  /** Go for a seat. It is safe to repeat, so it is sent again until it has an answer. */
  sitDown(type, fields) {
    this.wish = { ...fields, type, token: this.tokens.spare };
    this.link.send(this.wish);
  }

  send(type, fields = {}) {
    this.link.send({ type, ...fields });
  }

  /** Show a dialog, which follows the table as it changes. */
  openSheet(name, content) {
    this.closeSheet();
    this.sheet = new Sheet(name, content);
  }

  closeSheet() {
    this.sheet?.close();
  }

  openMenu() {
    this.openSheet("menu", () => menu(this));
  }

  heading() {
    showHeading(this.table?.title || "tabletop-rules", () => this.openMenu());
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
    const { reason, text } = await ask(new URL("socket", this.url), {});
    if (reason === "unreachable") warn(text, true);
    else if (!this.link.hasOpened) this.showEnd(text);
  }

  heard(message) {
    this.lastWord = null;
    if (message.type === "table") this.showTable(message);
    if (message.type === "snapshot") this.match.showSnapshot(message);
    if (message.type === "refusal") this.showRefusal(message);
    if (message.type === "notice") this.showNotice(message.text);
    if (message.type === "handover") this.openSheet("handover", () => handover(this, message));
    if (message.type === "seated") {
      this.tokens.keep(message.tokens);
      this.wish = null;
      for (const input of document.querySelectorAll("[name=player]")) input.value = "";
      this.closeSheet();
    }
  }

  showTable(table) {
    if (this.isLost) warn("");
    this.isLost = this.main.inert = false;
    const before = this.table;
    const isNew = table.title !== before?.title || site.language !== this.language;
    [this.table, this.language] = [table, site.language];
    const isSeated = (each) => Boolean(each?.seats.some((seat) => seat.own));
    if (isSeated(table)) this.notice = null;
    if (!before) noteVisit(this.name);
    if (before && before.stage !== table.stage) this.closeSheet();
    const isRestart = before?.stage === "finished" && table.stage === "playing";
    if (isNew || table.lobby || isRestart) this.match = this.match?.close();
    if (isNew || table.lobby) this.heading();
    document.body.dataset.stage = table.stage;
    keepAwake(table.stage === "playing");
    this.show();
    const hasMovedOn = before?.stage !== table.stage || isSeated(before) !== isSeated(table);
    if (hasMovedOn) this.main.querySelector("[data-next]:enabled")?.focus({ preventScroll: true });
  }

  show() {
    const { table } = this;
    showRequests(this);
    this.sheet?.refresh();
    if (table.stage === "closed") this.showEnd(table.status);
    else if (table.lobby) fill(this.main, lobby(this));
    else (this.match ??= new MatchScreen(this)).showTable();
  }

  /** One who has lost their seat keeps the news in sight. */
  showNotice(text) {
    if (this.own.length || !this.table.lobby || !this.tokens.held.length) {
      inform(text);
      return;
    }
    this.notice = text;
    this.show();
    scrollTo(0, 0);
  }

  showRefusal({ reason, text }) {
    if (reason === "no-table") {
      this.link.close();
      this.showEnd(text);
      return;
    }
    // It has been taken back, or the game has ended.
    const isNoNews = reason === "declined" && (!this.wish || this.table.stage !== "playing");
    const wish = this.wish;
    if (this.table && !this.isLost) this.wish = null;
    else this.lastWord = text;
    if (reason === "barred") this.tokens.renewSpare();
    if (reason === "barred" && wish?.type === "join") this.sitDown("join", wish);
    else if (!OVERTAKEN.includes(reason) && !isNoNews) warn(text, this.isLost);
    for (const form of document.querySelectorAll("form.settings")) form.reset();
    this.match?.refused();
  }

  showEnd(text) {
    warn("");
    this.main.inert = false;
    this.match = this.match?.close();
    document.body.dataset.stage = "closed";
    const attributes = { class: "main", "data-next": true };
    const reopen = button("reopen", site.words.reopen, () => this.send("reopen"), attributes);
    fill(
      this.main,
      h(
        "div",
        { class: "card banner", "data-part": "end" },
        h("p", { role: "status" }, text),
        h("div", { class: "row" }, this.table?.can_reopen && reopen, homeLink()),
      ),
      this.table && pastMatches(this),
    );
  }

  /** The seats of the people at this screen. */
  get own() {
    return this.table.seats.flatMap((seat, number) => (seat.own ? [number] : []));
  }

  get host() {
    return this.table.seats.find((seat) => seat.host);
  }

  get takesPart() {
    return this.table.is_host || this.table.seats.some((seat) => seat.own && !seat.left);
  }

  /** Whether this screen sets the table. Any player does while the host is not connected. */
  get setsUp() {
    return this.table.is_host || (this.own.length > 0 && !this.host?.connected);
  }
}
