/** A combatant's widgets, with each rule's kept together when the line wraps. */

import { h } from "../../shared/dom.js";
import { ruleOf } from "./order.js";

/** @import { Content } from "../../shared/dom.js" */
/** @import { Combatant, Widget } from "../../shared/protocol.js" */
/** @import { Table } from "../table.js" */

/**
 * @param {Table} table
 * @param {Combatant} who
 * @param {(widget: Widget, key: string) => boolean} wanted
 */
export function clusters(table, who, wanted) {
  /** @type {Map<string, Content[]>} */
  const byRule = new Map();
  for (const [key, widget] of Object.entries(who.widgets)) {
    const drawn = wanted(widget, key) && table.renderer.widget(key, widget, who.id);
    if (drawn) byRule.set(ruleOf(key), [...(byRule.get(ruleOf(key)) ?? []), drawn]);
  }
  return [...byRule].map(([rule, drawn]) => h("div.cluster", { key: rule }, drawn));
}
