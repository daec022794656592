// The tables that this browser has been at, and how each stands.

import { card, signButton } from "./controls.js";
import { h, icon } from "./dom.js";
import { ask, recall, remember, root, site } from "./site.js";
import { Tokens } from "./tokens.js";

const MOST = 8;

function others(name) {
  return (recall("tables") ?? []).filter((each) => each !== name);
}

export function noteVisit(name) {
  remember("tables", [name, ...others(name)].slice(0, MOST));
}

/** Those that wait for this browser come first. One that has closed for good is forgotten. */
export async function lookAtTables() {
  const look = async (name) => ({
    name,
    ...(await ask(`tables/${name}/glance`, { tokens: new Tokens(name).held })),
  });
  const tables = await Promise.all((recall("tables") ?? []).map(look));
  const isGone = (each) =>
    each.reason === "no-table" || (each.stage === "closed" && !each.can_reopen);
  for (const { name } of tables.filter(isGone)) remember("tables", others(name));
  return tables.filter((each) => each.stage && !isGone(each)).sort((a, b) => b.yours - a.yours);
}

export function yourTables(tables, changed) {
  const row = ({ name, game, title, players, status, yours, stage }) => {
    const emblem = site.games.find((each) => each.name === game)?.emblem;
    const forget = ({ detail }) => {
      if (detail > 1) return; // The next table has come up under the finger.
      remember("tables", others(name));
      changed();
    };
    return h(
      "li",
      { class: yours && "yours", "data-part": name },
      h(
        "a",
        { href: new URL(`tables/${name}`, root), "data-key": `table-${name}` },
        emblem && icon(emblem),
        h(
          "span",
          {},
          h("b", {}, title),
          h("small", {}, h("bdi", {}, players.join(", "))),
          h("span", {}, status),
        ),
      ),
      (stage === "finished" || stage === "closed") &&
        signButton(`forget-${name}`, "close", `${site.words.forget}: ${title}`, forget),
    );
  };
  const list = h("ol", { class: "mine" }, tables.map(row));
  return tables.length > 0 && card("mine", site.words.yourTables, list);
}
