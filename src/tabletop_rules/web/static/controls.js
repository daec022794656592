// Small things that every screen is built from.

import { fill, glyph, h } from "./dom.js";
import { keepNoticesOnTop, root, site } from "./site.js";

export function button(key, label, onclick, attributes = {}) {
  return h("button", { type: "button", "data-key": key, onclick, ...attributes }, label);
}

/** A button with only a sign on it. */
export function signButton(key, sign, label, onclick, attributes = {}) {
  const named = { class: "sign", "aria-label": label, title: label };
  return button(key, glyph(sign), onclick, { ...named, ...attributes });
}

export function card(part, title, ...children) {
  return h("section", { class: "card", "data-part": part }, title && h("h2", {}, title), children);
}

/** A part that folds away, and stays as the viewer left it. */
export function folded(key, title, ...children) {
  const summary = h("summary", { "data-key": key }, title);
  return h("details", { class: "card", "data-part": key }, summary, children);
}

export function paragraphs(text) {
  return text.split("\n\n").map((each) => h("p", {}, each));
}

/** A list to choose from. Each of `choices` is a value and its label. */
export function choice(key, label, choices, chosen, change) {
  const options = choices.map(([value, text]) =>
    h("option", { value, selected: value === chosen }, text),
  );
  const onchange = ({ target }) => change(choices[target.selectedIndex][0]);
  const select = h("select", { "data-key": key, onchange }, options);
  return h("label", { class: "setting", "data-part": key }, label, select);
}

export function toggle(key, label, checked, change) {
  const onchange = ({ target }) => change(target.checked);
  const box = h("input", { type: "checkbox", checked, "data-key": key, onchange });
  return h("label", { class: "toggle", "data-part": key }, box, h("span", {}, label));
}

export function nameInput(value, attributes = {}) {
  const rules = { maxlength: 32, required: true, autocomplete: "nickname" };
  return h("input", { name: "player", value, ...rules, "data-key": "name", ...attributes });
}

export function homeLink(label = site.words.home, key = "all-games") {
  return h("a", { href: root, class: "button", "data-key": key }, label);
}

export function showHeading(title, openMenu) {
  document.title = title;
  const home = { href: root, class: "home", "aria-label": site.words.home, "data-key": "home" };
  fill(
    document.querySelector("header"),
    h("a", home, h("img", { src: new URL("static/icon.svg", root), alt: "" })),
    h("h1", {}, title),
    signButton("menu", "menu", site.words.menu, openMenu),
  );
}

/** A dialog over the page. `content()` gives its title and the rest, or nothing to close it. */
export class Sheet {
  constructor(name, content) {
    this.content = content;
    this.openedAt = performance.now();
    this.body = h("div", { class: "sheet" });
    const onclick = (event) => event.target === this.element && this.dismiss(event);
    this.element = h("dialog", { id: name, onclick, onclose: () => this.close() }, this.body);
    document.body.append(this.element);
    this.refresh();
    if (!this.element.isConnected) return;
    this.element.showModal();
    keepNoticesOnTop();
  }

  refresh() {
    if (!this.element.isConnected) return;
    const [title, ...rest] = this.content() || [];
    if (!title) {
      this.close();
      return;
    }
    this.element.setAttribute("aria-label", title);
    const close = signButton("close", "close", site.words.close, (event) => this.dismiss(event));
    fill(this.body, h("div", { class: "top" }, h("h2", {}, title), close), rest);
  }

  /** The second half of the double tap that has opened it does not. */
  dismiss({ detail, timeStamp }) {
    if (detail < 2 || timeStamp - this.openedAt > 500) this.close();
  }

  close() {
    this.element.close();
    keepNoticesOnTop();
    this.element.remove();
  }
}

/** Ask before something that cannot be undone. */
export function confirmFirst(question, label, action) {
  const agree = ({ detail }) => {
    if (detail > 1) return; // The second half of the double tap that has asked.
    sheet.close();
    action();
  };
  const sheet = new Sheet("question", () => [
    question,
    h(
      "div",
      { class: "row" },
      button("no", site.words.cancel, () => sheet.close(), { class: "main", autofocus: true }),
      button("yes", label, agree, { class: "danger" }),
    ),
  ]);
}
