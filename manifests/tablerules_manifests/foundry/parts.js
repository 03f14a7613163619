/** What both the tracker's strip and the panel draw. */

import { button, h } from "../shared/widgets.js";
import { report } from "./buttons.js";
import { rendererFor } from "./renderers.js";
import { table } from "./table.js";

/** @import { View } from "../shared/protocol.js" */

/** @param {View} view */
export function headline({ phase, round, turn }) {
  if (phase === "idle") return "No fight is on.";
  if (!turn) return `Round ${round}: waiting`;
  const who = turn.label && turn.label !== turn.name ? `${turn.name} (${turn.label})` : turn.name;
  return phase === "announced"
    ? `Round ${round}: ${who} is about to act`
    : `Round ${round}: ${who}`;
}

export function prompts() {
  return [...table.views.keys()].map((seat) => rendererFor(seat).prompts());
}

/** The button that begins or ends the turn, for the GM and for the player whose turn it is. */
export function turnButton() {
  const view = [...table.views.values()].find(
    ({ seat, turn }) => seat.role === "gm" || turn?.actors.includes(seat.combatants[0]),
  );
  if (!view?.turn) return null;
  const label = view.phase === "announced" ? "Begin turn" : "End turn";
  return button(label, () => table.press("next").then(report), { class: "tr-main" });
}

/** @param {View} view */
export function order(view) {
  const current = view.turn && view.order.find(({ done }) => !done);
  const rows = view.order.map((slot, index) =>
    h(
      "li",
      { key: index, "data-done": slot.done, "aria-current": slot === current },
      h("span", null, slot.name),
      rendererFor().widgets(slot.widgets),
      slot.label !== slot.name && h("b", null, slot.label),
    ),
  );
  return h("ol.tablerules-order", null, rows);
}
