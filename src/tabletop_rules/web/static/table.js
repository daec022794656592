// A table's page: it hands what the server sends to the lobby or to the match.

import { fill, h } from "./dom.js";
import { Link } from "./link.js";
import { lobby } from "./lobby.js";
import { MatchScreen } from "./match.js";
import { nameInput, recall, remember, root, showHeading, site, warn } from "./site.js";

/** These say that the table has moved on, as it has by the second half of a double tap. */
const OVERTAKEN = ["lobby", "playing", "finished", "paused", "not-paused"];

export class TablePage {
  constructor(name) {
    this.name = name;
    this.url = new URL(`tables/${name}/`, root);
    this.main = document.querySelector("main");
    this.newcomer = nameInput(recall(`tokens:${name}`) ? "" : (recall("name") ?? ""));
    this.heading();
    this.link = new Link(new URL("socket", this.url), this);
  }

  send(type, fields = {}) {
    this.link.send({ type, ...fields });
  }

  heading() {
    showHeading(this.table?.title || "tabletop-rules", () => this.opened());
  }

  opened() {
    this.send("hello", { language: site.language, tokens: recall(`tokens:${this.name}`) ?? [] });
  }

  lost() {
    if (!this.isLost) warn(this.lastWord ?? site.words.lost, true);
    this.isLost = this.main.inert = true;
    this.isJoining = false;
  }

  heard(message) {
    this.lastWord = null;
    if (["seated", "refusal"].includes(message.type)) this.isJoining = false;
    if (message.type === "table") this.showTable(message);
    if (message.type === "snapshot") this.match.showSnapshot(message);
    if (message.type === "refusal") this.showRefusal(message);
    if (message.type === "seated") {
      remember(`tokens:${this.name}`, message.tokens);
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
    if (!this.table || this.isLost) this.lastWord = text;
    if (!OVERTAKEN.includes(reason)) warn(text, this.isLost);
    if (this.table?.lobby) fill(this.main, lobby(this));
    this.match?.refused();
  }

  showEnd(text) {
    warn("");
    this.main.inert = false;
    this.match = this.match?.close();
    const home = h("a", { href: root, class: "button" }, site.words.home);
    fill(this.main, h("div", { class: "card" }, h("p", { role: "status" }, text), home));
  }

  /** The seats of the people at this screen. */
  get own() {
    return this.table.seats.flatMap((seat, number) => (seat.own ? [number] : []));
  }
}
