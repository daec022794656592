// What every part of the page shares: the site's words, what is remembered, and telling the viewer.

import { fill, h } from "./dom.js";

export const root = new URL("..", import.meta.url);
/** The answer of `about`, in the viewer's language. */
export const site = {};

export async function loadSite() {
  const response = await fetch(new URL(`about?language=${recall("language") ?? ""}`, root));
  if (!response.ok) throw new Error((await response.json()).text);
  Object.assign(site, await response.json());
  document.documentElement.lang = site.language.replace("_", "-");
}

/** All tabs share it. If the browser refuses storage, this tab's history keeps it past a reload. */
export function remember(key, value) {
  try {
    localStorage.setItem(`tabletop-rules:${key}`, JSON.stringify(value));
  } catch {
    history.replaceState({ ...history.state, [key]: value }, "");
  }
}

export function recall(key) {
  try {
    return history.state?.[key] ?? JSON.parse(localStorage.getItem(`tabletop-rules:${key}`));
  } catch {
    return null;
  }
}

export function showHeading(title, changeLanguage, isHome = false) {
  document.title = title;
  const options = site.languages.map(({ code, name }) =>
    h("option", { value: code, lang: code, selected: code === site.language }, name),
  );
  const onchange = async ({ target }) => {
    remember("language", target.value);
    await loadSite().catch(() => warn(site.words.lost));
    changeLanguage();
  };
  const home = { href: root, class: "home", "aria-label": site.words.home, "data-key": "home" };
  fill(
    document.querySelector("header"),
    !isHome && h("a", home, h("img", { src: new URL("static/icon.svg", root), alt: "" })),
    h("h1", {}, title),
    h("select", { "aria-label": site.words.language, "data-key": "language", onchange }, options),
  );
}

let warning;

/** Show a problem, for a while or until the next. */
export function warn(text, lasting = false) {
  clearTimeout(warning);
  document.getElementById("alert").className = "";
  document.getElementById("alert").textContent = text;
  if (text && !lasting) warning = setTimeout(() => warn(""), 5000);
}

/** Show news that is no problem, for a while. */
export function inform(text) {
  warn(text);
  document.getElementById("alert").className = "news";
}

/** For screen readers. It replaces what was said before, so nothing fleeting stays in the page. */
export function announce(lines) {
  fill(
    document.getElementById("announcer"),
    lines.map((line) => h("p", {}, line)),
  );
}

export function paragraphs(text) {
  return text.split("\n\n").map((each) => h("p", {}, each));
}

/** An input for a name. It is made once, so that what is being typed survives any update. */
export function nameInput(value = "") {
  return h("input", {
    value,
    maxlength: 32,
    required: true,
    autocomplete: "nickname",
    "data-key": "name",
  });
}
