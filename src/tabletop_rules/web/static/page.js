import { showHome } from "./home.js";
import { loadSite, root, warn } from "./site.js";
import { TablePage } from "./table.js";

async function start() {
  try {
    await loadSite();
  } catch (error) {
    warn(error.message, true);
    setTimeout(start, 2000);
    return;
  }
  warn("");
  const table = location.pathname.slice(root.pathname.length).split("/")[1];
  if (table) new TablePage(table);
  else showHome();
}

start();
