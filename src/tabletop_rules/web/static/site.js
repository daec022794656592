// What every part of the page shares: the site's words, what is remembered, and telling the viewer.

import { fill, h } from "./dom.js";

export const root = new URL("..", import.meta.url);
/** The answer of `about`, in the viewer's language. */
export const site = {};

const notices = document.querySelector("footer");

export async function loadSite() {
  const response = await fetch(new URL(`about?language=${recall("language") ?? ""}`, root));
  if (!response.ok) throw new Error((await response.json()).text);
  Object.assign(site, await response.json());
  document.documentElement.lang = site.language.replace("_", "-");
}

/** A route's answer, or else a `refusal`. With a `body` it is posted. */
export async function ask(path, body) {
  const url = new URL(path, root);
  url.searchParams.set("language", site.language);
  const headers = { "content-type": "application/json" };
  try {
    const post = body && { method: "POST", headers, body: JSON.stringify(body) };
    return await (await fetch(url, post)).json();
  } catch {
    return { type: "refusal", reason: "unreachable", text: site.words.unreachable };
  }
}

/** One of the site's words, with its values. */
export function say(key, values) {
  return site.words[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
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

/** A dialog shuts out all the rest, so the notices move into the one that is on top. */
export function keepNoticesOnTop() {
  const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  if (notices.parentNode !== top) top.append(notices);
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
  const announcer = document.getElementById("announcer");
  announcer.replaceChildren();
  fill(
    announcer,
    lines.map((line) => h("p", {}, line)),
  );
}
