/** What the GM should know before anything else: faults, and that a new evening has begun. */

import { h, prose } from "../../shared/dom.js";
import { button } from "../../shared/widgets.js";
import { recall, remember } from "../parts/remember.js";

/** @import { Table } from "../table.js" */

const IDLE_HOURS = 8;

/** @param {Table} table */
export function notices(table) {
  const { view, renderer } = table;
  const faults = (view.notices ?? []).map(({ text, rule, suspended }) => {
    const [label, command] = suspended ? ["Resume", "resume"] : ["Suspend", "suspend"];
    const possible = rule && (suspended || view.ruleset.rules.includes(rule));
    return h(
      "div.banner",
      { key: text, role: "alert" },
      h("p", null, prose(text)),
      possible && button(`${label} ${rule}`, (anchor) => renderer.send(command, { rule }, anchor)),
    );
  });
  return h("div.banners", null, faults, sessionOffer(table));
}

/** @param {Table} table */
function sessionOffer(table) {
  const playedAt = table.view.played_at;
  const hours = playedAt ? Math.floor((Date.now() / 1000 - playedAt) / 3600) : 0;
  if (hours < IDLE_HOURS || recall("same-session") === String(playedAt)) return null;
  const since = hours < 48 ? `${hours} hours` : `${Math.floor(hours / 24)} days`;
  const decline = () => {
    remember("same-session", String(playedAt));
    table.redraw();
  };
  return h(
    "div.banner.offer",
    { key: "session" },
    h("p", null, `Welcome back after ${since}. A new game session refills what lasts for one.`),
    button("Start a new session", (anchor) => table.renderer.send("new-session", {}, anchor), {
      class: "tr-main",
    }),
    button("Carry on", decline),
  );
}
