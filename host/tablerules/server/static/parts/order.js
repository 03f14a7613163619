/** The order of play, and below it everyone who has no place in it. */

import { h } from "../../shared/dom.js";
import { allegiance, caption, initials, mark, places, token } from "./marks.js";

/** @import { Content } from "../../shared/dom.js" */
/** @import { Combatant, Slot, Widget } from "../../shared/protocol.js" */
/** @import { Table } from "../table.js" */
/**
 * @typedef {object} Options
 * @property {(who: Combatant) => Content} [name] Draws a name, if that is to be more than text.
 * @property {boolean} [buttons] Show the buttons that go with a gauge, and the urgent ones.
 * @property {number} [most] How many rows of each list can be seen at all.
 * @property {boolean} [doneLast] Start from the turn, for screens that nobody wants to scroll.
 */

/**
 * @param {Table} table
 * @param {Options} [options]
 * @returns {Content}
 */
export function order(table, options = {}) {
  const { view } = table;
  const lines = new Lines(table, options);
  const later = view.order.filter((slot) => options.doneLast && slot.done).slice(0, options.most);
  const rows = view.order
    .filter((slot) => !options.doneLast || !slot.done)
    .slice(0, options.most)
    .map((slot) => lines.slot(slot));
  const placed = new Set(view.order.flatMap((slot) => slot.actors));
  const others = view.combatants.filter((who) => !placed.has(who.id));
  const inPile = new Set(table.drawPile?.value);
  /** @param {(who: Combatant) => boolean} wanted */
  const roster = (wanted) =>
    places(others.filter(wanted))
      .slice(0, options.most)
      .map((members) => lines.unplaced(members));
  return [
    rows.length > 0 && h("ol.order", { "aria-label": "The order" }, rows),
    view.phase === "idle"
      ? [
          section(
            "The party",
            roster((who) => !who.defeated && allegiance(who) === "party"),
          ),
          section(
            "Others",
            roster((who) => !who.defeated && allegiance(who) !== "party"),
          ),
        ]
      : [
          section(
            table.drawPile?.label ?? "",
            roster((who) => !who.defeated && inPile.has(who.id)),
          ),
          section(
            "No turn yet this round",
            roster((who) => !who.defeated && !inPile.has(who.id)),
          ),
        ],
    section(
      "Done this round",
      later.map((slot) => lines.slot(slot)),
    ),
    section(
      "Defeated",
      roster((who) => who.defeated),
    ),
  ];
}

/**
 * @param {string} title
 * @param {Content[]} rows
 */
function section(title, rows) {
  const heading = h("h2.eyebrow", null, title);
  return rows.length > 0 && h("section.roster", { key: title }, heading, h("ul.order", null, rows));
}

/** Draws one view's rows. A combatant with several slots has their widgets on the first. */
class Lines {
  /** @type {Map<string, number>} */
  #slotsDrawn = new Map();
  /** @type {Map<string, number>} How many gauges each rule shows. */
  #gauges = new Map();

  /**
   * @param {Table} table
   * @param {Options} options
   */
  constructor(table, options) {
    this.table = table;
    this.options = options;
    for (const who of table.view.combatants) {
      for (const [key, { max }] of Object.entries(who.widgets)) {
        if (max) count(this.#gauges, ruleOf(key));
      }
    }
    /** Everyone's counts, which their marks show already. */
    this.counts = new Set(table.view.order.map((slot) => `${slot.actors} ${slot.count}`));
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

  /** @param {Combatant[]} members One combatant, or a group. */
  unplaced(members) {
    const [first] = members;
    const group = members.length > 1 && first.group;
    return h(
      "li.row",
      { key: first.id, "data-side": allegiance(first) },
      token(first, initials(group || first.name)),
      h(
        "div.lines",
        null,
        group && h("div.line.heading", null, h("span.name", null, group)),
        members.map((who) => this.#line(who, undefined, !group && tag(who.group))),
      ),
    );
  }

  /**
   * @param {Combatant} who
   * @param {Slot} [slot]
   * @param {Content} [about]
   */
  #line(who, slot, about) {
    const { name, buttons } = this.options;
    const widgets = Object.entries(who.widgets);
    const states = widgets.filter(
      ([, { type, text }]) =>
        !["counter", "cards", "button"].includes(type) && text !== slot?.label,
    );
    const numbers = widgets.filter(([key, { type, value, max, enabled, prominent }]) => {
      const gauged = this.#gauges.has(ruleOf(key));
      if (type === "button") return buttons && enabled && (prominent || gauged);
      return type === "counter" && (max || gauged || !this.counts.has(`${slot?.actors} ${value}`));
    });
    // Urgent buttons go first. The commonest gauges go last, each after its rule's buttons, so
    // that they form a column. A rule's first button is nearest its gauge, so that it stays under
    // the pointer when another appears.
    const rank = (/** @type {[string, Widget]} */ [key, { prominent }]) =>
      prominent ? -1 : (this.#gauges.get(ruleOf(key)) ?? 0);
    const place = (/** @type {Widget} */ { type, max }) => (type === "button" ? 0 : max ? 2 : 1);
    numbers.sort(
      (a, b) =>
        rank(a) - rank(b) ||
        ruleOf(a[0]).localeCompare(ruleOf(b[0])) ||
        place(a[1]) - place(b[1]) ||
        (a[1].type === "button" ? widgets.indexOf(b) - widgets.indexOf(a) : 0),
    );
    const alone = !slot || slot.actors.length === 1;
    return h(
      "div.line",
      { key: who.id, "data-who": who.id, class: who.defeated && "defeated" },
      name?.(who) ?? h("span.name", null, who.name),
      about,
      tags(who).map(tag),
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

/** @param {string | false | null | undefined} text */
function tag(text) {
  return text && h("span.tag", null, text);
}

/** @param {Combatant} who */
function tags({ hidden, reveal, alias, event, side }) {
  return [
    hidden && (reveal ? "hidden until their turn" : "hidden"),
    alias && `seen as ${alias}`,
    event && "event",
    side !== "party" && side !== "foes" && side,
  ];
}

/** @param {string} key A widget's, which is `RULE.KEY`. */
export function ruleOf(key) {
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
