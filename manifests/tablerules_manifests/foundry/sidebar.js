/** What is added to Foundry's combat tracker: a strip at its head, and a label on each row. */

import { make } from "../shared/dom.js";
import { button, cardFace, cardNamed, draw, h } from "../shared/widgets.js";
import { runs } from "./buttons.js";
import { openPanel } from "./panel.js";
import { headline, order, prompts, turnButton } from "./parts.js";
import { rendererFor } from "./renderers.js";
import { mayDriveTracker } from "./settings.js";
import { askForLink } from "./setup.js";
import { table } from "./table.js";

/** @import { Slot, View } from "../shared/protocol.js" */

const MOST_LABELS = 3;

/** @type {Map<{viewed?: Combat.Implementation | null}, HTMLElement>} The sidebar's, and a popout. */
const trackers = new Map();

export function decorateTrackers() {
  Hooks.on("renderCombatTracker", (app, element) => {
    trackers.set(app, element);
    decorate(app.viewed, element);
  });
}

export function redrawTrackers() {
  for (const [app, element] of trackers) {
    if (element.isConnected) decorate(app.viewed, element);
    else trackers.delete(app);
  }
}

/**
 * @param {Combat.Implementation | null | undefined} combat
 * @param {HTMLElement} element
 */
function decorate(combat, element) {
  const view = table.online ? table.view : null;
  const head = element.querySelector(".combat-tracker-header, .window-content header") ?? element;
  draw(child(head, "tablerules-strip"), strip(view));
  const driven = view !== null && runs(combat);
  element.classList.toggle("tablerules-driven", driven);
  const slots = slotsByRow(driven ? view : null);
  for (const row of element.querySelectorAll(".combatant[data-combatant-id]")) {
    const own = slots.get(row.getAttribute("data-combatant-id")) ?? [];
    draw(child(row, "tablerules-label"), view && labels(own, view));
  }
}

/** @param {View | null} view */
function strip(view) {
  if (!view) return game.user.isGM && button("Connect to tablerules", askForLink);
  const urgent = [...table.views].flatMap(([seat, { combatants }]) => {
    const widgets = Object.entries(combatants.find(({ id }) => id === seat)?.widgets ?? {});
    const wanted = widgets.filter(([, { prominent, enabled }]) => prominent && enabled);
    return rendererFor(seat).widgets(Object.fromEntries(wanted), seat);
  });
  return [
    h("p", { role: "status" }, headline(view)),
    button("Table", () => openPanel()),
    (view.phase === "announced" || !mayDriveTracker()) && turnButton(),
    urgent,
    prompts(),
    !mayDriveTracker() && order(view),
  ];
}

/** @param {View | null} view */
function slotsByRow(view) {
  /** @type {Map<string | null | undefined, Slot[]>} */
  const slots = new Map();
  for (const slot of view?.order ?? []) {
    for (const id of slot.actors) {
      const row = table.places[id]?.row;
      slots.set(row, [...(slots.get(row) ?? []), slot]);
    }
  }
  return slots;
}

/**
 * A row's labels for what is still to come, or else for what it did last.
 * @param {Slot[]} slots
 * @param {View} view
 */
function labels(slots, view) {
  const ahead = slots.filter(({ done }) => !done);
  const shown = ahead.length ? ahead.slice(0, MOST_LABELS) : slots.slice(-1);
  const announced = view.phase === "announced" && ahead[0]?.slot === view.turn?.slot;
  return [
    announced && h("span.tr-badge", { "data-tone": "warning" }, "Up next"),
    shown.map(({ label, count }) => {
      const card = cardNamed(label);
      if (card) return cardFace(card);
      return h("span", { title: label }, slots.length > 1 ? (count ?? label) : label);
    }),
  ];
}

/**
 * Return the module's own element inside one of Foundry's, which each render may have replaced.
 * @param {Element} parent
 * @param {string} name
 */
function child(parent, name) {
  return parent.querySelector(`:scope > .${name}`) ?? parent.appendChild(make(h(`div.${name}`)));
}
