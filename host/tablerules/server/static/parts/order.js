/** The order of play, and below it everyone who has no place in it. */

import { h } from "../../shared/dom.js";
import { allegiance, caption, mark, token } from "./marks.js";

/** @import { Content } from "../../shared/dom.js" */
/** @import { Combatant, Slot, Widget } from "../../shared/protocol.js" */
/** @import { Table } from "../table.js" */
/**
 * @typedef {object} Options
 * @property {(who: Combatant) => Content} [name] Draws a name, if that is to be more than text.
 * @property {boolean} [buttons] Show the buttons that go with a counter, and the urgent ones.
 * @property {Slot[]} [slots] By default, the whole round.
 */

/**
 * @param {Table} table
 * @param {Options} [options]
 * @returns {Content}
 */
export function order(table, options = {}) {
  const { view } = table;
  const lines = new Lines(table, options);
  const rows = (options.slots ?? view.order).map((slot) => lines.slot(slot));
  const placed = new Set(view.order.flatMap((slot) => slot.actors));
  const others = view.combatants.filter((who) => !placed.has(who.id));
  const standing = others.filter((who) => !who.defeated);
  /** @type {[string, Combatant[]][]} */
  const groups =
    view.phase === "idle"
      ? [
          ["The party", standing.filter((who) => allegiance(who) === "party")],
          ["Others", standing.filter((who) => allegiance(who) !== "party")],
        ]
      : [["Not yet in the order", standing]];
  groups.push(["Defeated", others.filter((who) => who.defeated)]);
  return [
    rows.length > 0 && h("ol.order", { "aria-label": "The order" }, rows),
    groups.map(([title, members]) => {
      const list = h("ul.order", null, members.map((who) => lines.alone(who)));
      const heading = h("h3.eyebrow", null, title);
      return members.length > 0 && h("section.roster", { key: title }, heading, list);
    }),
  ];
}

/** Draws one view's rows. A combatant with several slots has their widgets on the first. */
class Lines {
  /** @type {Map<string, number>} */
  #slotsDrawn = new Map();
  /** @type {Map<string, number>} How many counters each rule shows. */
  #counters = new Map();

  /**
   * @param {Table} table
   * @param {Options} options
   */
  constructor(table, options) {
    this.table = table;
    this.options = options;
    for (const who of table.view.combatants) {
      for (const [key, { type }] of Object.entries(who.widgets)) {
        if (type === "counter") count(this.#counters, ruleOf(key));
      }
    }
  }

  /** @param {Slot} slot */
  slot(slot) {
    const actors = this.table.actorsOf(slot);
    const nth = count(this.#slotsDrawn, slot.actors.join());
    const current = slot.slot === this.table.view.turn?.slot;
    const about = [
      caption(slot) && h("span.caption", { "data-kind": slot.kind }, caption(slot)),
      this.table.renderer.widgets(slot.widgets),
    ];
    const full = nth === 1 ? actors : [];
    const lines =
      full.length === 1
        ? this.#line(full[0], slot, about)
        : [
            h("div.line.heading", null, h("span.name", null, slot.name), about),
            full.map((who) => this.#line(who, slot)),
          ];
    const props = {
      key: `${slot.actors} ${nth}`,
      class: [slot.done && "done", !full.length && "slim"].filter(Boolean).join(" "),
      "aria-current": current ? "step" : null,
      "data-side": allegiance(actors[0]),
    };
    const dealt = full.length > 1 && this.#dealt(full[0], slot);
    return h("li.row", props, mark(slot, actors[0]), h("div.lines", null, lines, dealt));
  }

  /** @param {Combatant} who */
  alone(who) {
    const props = { key: who.id, "data-side": allegiance(who) };
    return h("li.row", props, token(who), h("div.lines", null, this.#line(who)));
  }

  /**
   * @param {Combatant} who
   * @param {Slot} [slot]
   * @param {Content} [about]
   */
  #line(who, slot, about) {
    const { name, buttons } = this.options;
    const widgets = Object.entries(who.widgets);
    const counted = new Set(widgets.filter(([, w]) => w.type === "counter").map(([k]) => ruleOf(k)));
    const states = widgets.filter(([, { type }]) => !["counter", "cards", "button"].includes(type));
    const numbers = widgets.filter(([key, { type, enabled, prominent }]) => {
      if (type !== "button") return type === "counter";
      return buttons && enabled && (prominent || counted.has(ruleOf(key)));
    });
    // The commonest counters go last, each after its buttons, so that they form a column.
    const rank = (/** @type {[string, Widget]} */ [key, { type }]) =>
      (this.#counters.get(ruleOf(key)) ?? 0) + (type === "counter" ? 0.5 : 0);
    numbers.sort((a, b) => rank(a) - rank(b));
    const alone = !slot || slot.actors.length === 1;
    return h(
      "div.line",
      { key: who.id, "data-who": who.id, class: who.defeated && "defeated" },
      name?.(who) ?? h("span.name", null, who.name),
      about,
      tags(who, !slot).map((tag) => h("span.tag", null, tag)),
      this.#draw(states, who),
      slot && alone && this.#dealt(who, slot),
      h("span.numbers", null, this.#draw(numbers, who)),
    );
  }

  /**
   * Cards without text, other than the one that already marks the slot.
   * @param {Combatant} who
   * @param {Slot} slot
   */
  #dealt(who, slot) {
    const small = Object.entries(who.widgets).filter(
      ([, { type, text, value }]) =>
        type === "cards" && text !== slot.label && typeof [value].flat()[0] === "string",
    );
    return small.length > 0 && h("span.dealt", null, this.#draw(small, who));
  }

  /**
   * @param {[string, Widget][]} widgets
   * @param {Combatant} who
   */
  #draw(widgets, who) {
    return widgets.map(([key, widget]) => this.table.renderer.widget(key, widget, who.id));
  }
}

/**
 * @param {Combatant} who
 * @param {boolean} withGroup
 */
function tags({ hidden, reveal, alias, event, side, group }, withGroup) {
  return [
    hidden && (reveal ? "hidden until their turn" : "hidden"),
    alias && `seen as ${alias}`,
    event && "event",
    side !== "party" && side !== "foes" && side,
    withGroup && group,
  ].filter(Boolean);
}

/** @param {string} key A widget's, which is `RULE.KEY`. */
function ruleOf(key) {
  return key.slice(0, key.indexOf("."));
}

/**
 * @param {Map<string, number>} tally
 * @param {string} key
 */
function count(tally, key) {
  const total = (tally.get(key) ?? 0) + 1;
  tally.set(key, total);
  return total;
}
