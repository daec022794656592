import { showHome } from "./home.js";
import { loadSite, root, warn } from "./site.js";
import { TablePage } from "./table.js";

const failure = document.querySelector("#failure p").textContent;
const problem = document.getElementById("problem").textContent;
for (const kind of ["error", "unhandledrejection"])
  addEventListener(kind, () => warn(failure, true));
// The first page turns into a table's without loading, so going back has to load it.
addEventListener("popstate", () => location.reload());

async function start() {
  try {
    await loadSite();
  } catch (error) {
    warn(error.message, true);
    setTimeout(start, 2000);
    return;
  }
  warn("");
  document.querySelector("main").replaceChildren();
  const table = location.pathname.slice(root.pathname.length).split("/")[1];
  if (table && !problem) new TablePage(table);
  else showHome(problem);
}

start();
