// This browser's tokens for one table. All its tabs share them, so they share its seats.

import { recall, remember } from "./site.js";

const MOST_SEATS = 4;

export class Tokens {
  constructor(table) {
    this.table = table;
  }

  /** Those that have been given a seat. */
  get held() {
    return recall(`tokens:${this.table}`) ?? [];
  }

  /** The one for the next seat. It is kept before it is used, so no lost answer can lose a seat. */
  get spare() {
    const spare = recall(`spare:${this.table}`);
    return spare && !this.held.includes(spare) ? spare : this.renewSpare();
  }

  renewSpare() {
    const bytes = crypto.getRandomValues(new Uint8Array(32));
    const text = btoa(String.fromCharCode(...bytes));
    const spare = text.replace(/\+/g, "-").replace(/\//g, "_").replace("=", "");
    remember(`spare:${this.table}`, spare);
    return spare;
  }

  keep(tokens) {
    const all = [...new Set([...tokens, ...this.held])];
    remember(`tokens:${this.table}`, all.slice(0, MOST_SEATS));
  }

  /** Call `listener` when another tab has changed them. */
  onChange(listener) {
    addEventListener("storage", ({ key }) => key?.endsWith(`:${this.table}`) && listener());
  }
}
