/** A window with everything that the table's rules show to this user. */

import { button, draw, h } from "../shared/widgets.js";
import { report } from "./buttons.js";
import { headline, order, prompts, turnButton } from "./parts.js";
import { rendererFor } from "./renderers.js";
import { mayDriveTracker } from "./settings.js";
import { askForLink, createMacros } from "./setup.js";
import { table } from "./table.js";

/** @import { Combatant as Who, View } from "../shared/protocol.js" */

class Panel extends foundry.applications.api.ApplicationV2 {
  static DEFAULT_OPTIONS = {
    id: "tablerules-panel",
    window: { title: "tablerules", resizable: true },
    position: { width: 460, height: 640 },
  };

  /** @type {string | undefined} The one combatant to show. */
  only;

  async _renderHTML() {
    const view = table.online && table.view;
    if (!view)
      return [h("p", null, "The GM's browser is not connected to tablerules."), gmButtons(null)];
    const one = view.combatants.filter(({ id }) => id === this.only);
    return one.length
      ? [one.map(combatant), button("Show everyone", () => openPanel())]
      : everything(view);
  }

  /**
   * @param {any} content
   * @param {HTMLElement} element
   */
  _replaceHTML(content, element) {
    draw(element, content);
  }
}

/** @type {Panel | undefined} */
let panel;

/** @param {string} [who] Show only this combatant. */
export function openPanel(who) {
  panel ??= new Panel();
  panel.only = who;
  return panel.render({ force: true });
}

export function redrawPanel() {
  // Without `force` a closed window stays closed, and one that is being drawn is drawn again.
  panel?.render();
}

/** @param {View} view */
function everything(view) {
  const own = [...table.views].flatMap(([seat, { combatants }]) =>
    combatants.filter(({ id }) => id === seat),
  );
  const others = view.combatants.filter(({ id }) => !table.views.has(id));
  return [
    h("p.tablerules-headline", { role: "status" }, headline(view)),
    view.notices?.map(({ text }) => h("p.tr-fault", null, text)),
    h("div.tr-choices", null, turnButton(), gmButtons(view)),
    prompts(),
    own.map(combatant),
    h("div.tablerules-widgets", null, rendererFor().widgets(view.widgets)),
    order(view),
    others.map(combatant),
    commands(),
  ];
}

/** @param {Who} seen */
function combatant({ id }) {
  const renderer = rendererFor(id);
  const who = renderer.view?.combatants.find((each) => each.id === id);
  return h(
    "section.tablerules-combatant",
    { key: id, "aria-label": who?.name },
    h("strong", null, who?.name),
    h("div.tablerules-widgets", null, renderer.widgets(who?.widgets, id)),
    (game.user.isGM || table.views.has(id)) && commands(id),
  );
}

/** @param {string} [who] */
function commands(who) {
  const buttons = [rendererFor(who).commands(who)].flat();
  return buttons.length > 0 && h("details", null, h("summary", null, "Commands"), buttons);
}

/** Through Foundry where possible, since that is when dnd5e restores per-encounter uses. */
function start() {
  const { combat } = game;
  if (combat && !combat.started && mayDriveTracker()) return combat.startCombat();
  return table.press("start", { combatId: combat?.id }).then(report);
}

/** @param {View | null} view */
function gmButtons(view) {
  if (!game.user.isGM) return null;
  const send = (/** @type {string} */ command) => () => table.send(command).then(report);
  return [
    view && [
      view.phase === "idle" ? button("Start fight", start) : button("End fight", send("end")),
      button("Undo", send("undo"), { disabled: !view.can_undo }),
      button("Redo", send("redo"), { disabled: !view.can_redo }),
      button("Create macros", createMacros),
    ],
    button("Connection", askForLink),
  ];
}
