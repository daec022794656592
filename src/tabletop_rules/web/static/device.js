// What each device chooses for itself: language, sounds and colours. And keeping it awake.

import { choice, toggle } from "./controls.js";
import { setAttribute } from "./dom.js";
import { loadSite, recall, remember, site, warn } from "./site.js";
import { canSpeak } from "./sounds.js";

showColours();

function showColours() {
  setAttribute(document.documentElement, "data-colours", recall("colours"));
}

/** `changed()` is called once a choice has been made. */
export function deviceSettings(changed) {
  const { words } = site;
  const keep = (key) => async (value) => {
    remember(key, value);
    showColours();
    if (key === "language") await loadSite().catch(() => warn(words.unreachable));
    changed();
  };
  const languages = site.languages.map(({ code, name }) => [code, name]);
  const colours = ["automatic", "light", "dark"].map((name) => [name, words[name]]);
  return [
    toggle("sounds", words.sounds, !recall("muted"), (isOn) => keep("muted")(!isOn)),
    canSpeak && toggle("aloud", words.readAloud, Boolean(recall("aloud")), keep("aloud")),
    choice("colours", words.colours, colours, recall("colours") ?? "automatic", keep("colours")),
    choice("language", words.language, languages, site.language, keep("language")),
  ];
}

let isWanted = false;
let lock;

/** Only a page that came by HTTPS may ask, and a phone that is saving power can refuse. */
export async function keepAwake(wanted = isWanted) {
  isWanted = wanted;
  const held = await lock;
  if (held && !isWanted) held.release();
  if (isWanted && !document.hidden && (!held || held.released))
    lock = navigator.wakeLock?.request("screen").catch(() => null);
}

document.addEventListener("visibilitychange", () => keepAwake());
