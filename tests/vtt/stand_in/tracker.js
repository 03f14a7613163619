// The combat tracker, in the sidebar and popped out, with v13's parts and class names.

import { element, Hooks } from "./basics.js";

const BUTTONS = {
  previousRound: "Previous Round",
  previousTurn: "Previous Turn",
  nextTurn: "Next Turn",
  nextRound: "Next Round",
};

class Tracker {
  constructor(root, content = root) {
    Object.assign(this, { root, content });
  }

  get viewed() {
    return game.combat;
  }

  render() {
    const combat = this.viewed;
    const header = element("header", {
      className: "combat-tracker-header",
      textContent: `Round ${combat?.round ?? 0}`,
    });
    const list = element("ol", { className: "combat-tracker" });
    list.append(...(combat?.turns ?? []).filter((row) => game.user.isGM || !row.hidden).map(item));
    const footer = element("nav", { className: "combat-controls" });
    for (const [action, textContent] of Object.entries(buttons(combat)))
      footer.append(element("button", { textContent, onclick: () => combat[action]() }));
    this.content.replaceChildren(header, list, footer);
    Hooks.callAll("renderCombatTracker", this, this.root, {}, {});
    this.popout?.render();
  }

  /** The hook is then given the whole window, whose title bar is a header too. */
  renderPopout() {
    const root = element("section", { id: "combat-popout", className: "application" });
    root.innerHTML = "<header class='window-header'></header><section class='window-content'>";
    document.body.append(root);
    this.popout = new Tracker(root, root.lastChild);
    this.popout.render();
  }
}

function item(row) {
  const active = row === row.parent.combatant;
  const line = element("li", { className: active ? "combatant active" : "combatant" });
  line.dataset.combatantId = row.id;
  line.append(
    element("div", { className: "token-name", textContent: row.name }),
    element("div", { className: "token-initiative", textContent: row.initiative ?? "" }),
  );
  return line;
}

function buttons(combat) {
  if (combat && game.user.isGM) return combat.started ? BUTTONS : { startCombat: "Begin Combat" };
  return combat?.combatant?.actor?.testUserPermission(game.user) ? { nextTurn: "End Turn" } : {};
}

export const tracker = new Tracker(document.getElementById("combat"));
