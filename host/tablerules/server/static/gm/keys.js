/** The GM's keyboard shortcuts. */

import { draw, h } from "../../shared/dom.js";
import { openDialog } from "../../shared/overlays.js";

/** @import { FightTab } from "./fight.js" */

const HELP = [
  ["N", "Next turn; also starts the fight, or begins an announced turn"],
  ["Z or Ctrl+Z", "Undo"],
  ["Y or Ctrl+Shift+Z", "Redo"],
  ["A", "Add combatants"],
  ["J and K", "Select the following or the previous combatant"],
  ["Enter", "On a selected name: go to their actions"],
  ["Esc", "Leave a field, and follow the turn again"],
  ["?", "This list"],
];

export function showKeys() {
  const rows = HELP.map(([key, does]) => [h("dt", null, h("kbd", null, key)), h("dd", null, does)]);
  draw(openDialog("Keys").body, h("dl.keys", null, rows));
}

/**
 * @param {FightTab} fight
 * @param {() => void} showTable
 */
export function listenForKeys(fight, showTable) {
  const press = (/** @type {string} */ id) => () => document.getElementById(id)?.click();
  /** @type {Record<string, () => void>} */
  const actions = {
    n: press("next"),
    z: press("undo"),
    y: press("redo"),
    "ctrl+z": press("undo"),
    "ctrl+y": press("redo"),
    "ctrl+shift+z": press("redo"),
    a: () => {
      showTable();
      document.getElementById("add-line")?.focus();
    },
    j: () => fight.step(1),
    k: () => fight.step(-1),
    "?": showKeys,
  };
  addEventListener("keydown", (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    if (event.altKey || document.querySelector("dialog[open]")) return;
    const typing = target.matches("input:not([type=checkbox], [type=radio]), textarea, select");
    if (event.key === "Escape") return typing ? target.blur() : fight.followTurn();
    const held = event.ctrlKey || event.metaKey ? `ctrl+${event.shiftKey ? "shift+" : ""}` : "";
    const action = actions[held + event.key?.toLowerCase()];
    if (typing || !action) return;
    event.preventDefault();
    action();
  });
}
