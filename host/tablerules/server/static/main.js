/** Connects with the link's token, and shows the page that suits its seat. */

import { Client } from "../shared/client.js";
import { draw, h } from "../shared/dom.js";
import { forgetClaim } from "./parts/claims.js";
import { applyTheme } from "./parts/theme.js";
import { Table } from "./table.js";

/** @import { Content } from "../shared/dom.js" */
/** @import { View } from "../shared/protocol.js" */

const PAGES = {
  gm: () => import("./gm/page.js"),
  player: () => import("./seats/player.js"),
  guest: () => import("./seats/guest.js"),
  watcher: () => import("./seats/display.js"),
};

const root = /** @type {HTMLElement} */ (document.getElementById("page"));
const client = new Client({ link: location.href, hello: { presence: true } });
const table = new Table(client, redraw);
/** @type {(() => Content) | undefined} */
let page;
let opening = false;

function redraw() {
  if (client.status === "unauthorized") {
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    return notice("This link no longer opens a seat", "Ask the GM for a new one.");
  }
  if (!page) return notice("Finding the table…", "Check that it is running, and on this network.");
  const offline = client.status === "offline" && "Offline. Reconnecting…";
  draw(root, h("p.offline", { role: "status" }, offline), page());
}

/**
 * @param {string} title
 * @param {string} advice
 */
function notice(title, advice) {
  const logo = h("img", { src: "static/icon.svg", alt: "", width: 64, height: 64 });
  draw(root, h("main.notice", null, logo, h("h1", null, title), h("p", null, advice)));
}

/** @param {View} view */
async function show(view) {
  table.see(view);
  if (!opening) {
    opening = true;
    const [{ open }] = await Promise.all([PAGES[view.seat.role](), table.learnCommands()]);
    document.documentElement.dataset.seat = view.seat.role;
    page = open(table);
  }
  redraw();
  if (await table.learnCommands()) redraw();
}

applyTheme();
addEventListener("hashchange", () => location.reload());
client.on("view", show);
client.on("presence", ({ seats }) => {
  table.present = seats;
  redraw();
});
client.on("status", (status) => {
  if (status === "unauthorized") forgetClaim(client.token);
  if (status !== "online") redraw();
});
if (client.token) {
  client.connect();
  redraw();
} else {
  notice(
    "You need a link",
    "The GM's is printed by tablerules serve. Players get theirs from the GM.",
  );
}
