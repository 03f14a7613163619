/** The GM's screen. The turn and its controls stay at the top, whichever tab is open. */

import { h } from "../../shared/dom.js";
import { button } from "../../shared/widgets.js";
import { spotlight } from "../parts/spotlight.js";
import { themeButton } from "../parts/theme.js";
import { ConnectTab } from "./connect.js";
import { EncountersTab } from "./encounters.js";
import { FightTab } from "./fight.js";
import { acceptDrops } from "./files.js";
import { listenForKeys, showKeys } from "./keys.js";
import { LogTab } from "./log.js";
import { notices } from "./notices.js";
import { PlayersTab } from "./players.js";
import { RulesTab } from "./rules.js";

/** @import { Content } from "../../shared/dom.js" */
/** @import { Table } from "../table.js" */

/** @param {Table} table */
export function open(table) {
  const fight = new FightTab(table);
  /** @type {Record<string, {draw: () => Content, opened?: () => unknown}>} */
  const tabs = {
    Table: fight,
    Encounters: new EncountersTab(table),
    Players: new PlayersTab(table),
    Rules: new RulesTab(table),
    Log: new LogTab(table),
    "Connect a VTT": new ConnectTab(table),
  };
  let shown = "Table";

  /** @param {string} name */
  function show(name) {
    shown = name;
    tabs[name].opened?.();
    table.redraw();
  }

  /** @param {string} name */
  function tabButton(name) {
    const phones = table.present.filter(({ role }) => role === "player").length;
    return h(
      "button.tab",
      { key: name, onclick: () => show(name), "aria-current": name === shown ? "page" : null },
      name,
      name === "Players" && phones > 0 && h("span.bubble", { title: "Connected" }, phones),
    );
  }

  acceptDrops(table);
  listenForKeys(fight, () => show("Table"));

  return () => {
    const { view } = table;
    document.title = `${view.turn ? `${view.turn.name} · ` : ""}${view.ruleset.name}`;
    return h(
      "div.gm",
      null,
      h(
        "header.felt",
        null,
        h(
          "div.masthead",
          null,
          h("h1", null, view.ruleset.name),
          h("nav", { "aria-label": "Sections" }, Object.keys(tabs).map(tabButton)),
          button("Keys", showKeys, { class: "quiet" }),
          themeButton(),
        ),
        h("div.turn-bar", null, spotlight(table), controls(table, fight)),
      ),
      h("main", null, notices(table), h("div.sheet", { key: shown }, tabs[shown].draw())),
    );
  };
}

/**
 * @param {Table} table
 * @param {FightTab} fight
 */
function controls(table, fight) {
  const { view, renderer } = table;
  /**
   * @param {string} id
   * @param {string} key
   */
  const keyed = (id, key) => ({ id, key: id, "aria-keyshortcuts": key, title: `Key: ${key}` });
  const advance = (/** @type {Element} */ anchor) => {
    fight.followTurn();
    table.advance(anchor);
  };
  const label = { idle: "Start fight", announced: "Begin", waiting: "Next", acting: "Next" };
  return h(
    "div.controls",
    null,
    view.phase !== "idle" &&
      button("End fight", (anchor) => renderer.send("end", {}, anchor), { class: "quiet" }),
    button("Undo", (anchor) => renderer.send("undo", {}, anchor), {
      ...keyed("undo", "Z"),
      disabled: !view.can_undo,
    }),
    button("Redo", (anchor) => renderer.send("redo", {}, anchor), {
      ...keyed("redo", "Y"),
      disabled: !view.can_redo,
    }),
    button(label[view.phase], advance, { ...keyed("next", "N"), class: "tr-main" }),
  );
}
