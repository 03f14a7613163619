/** The picture that stands for a slot: its card, else its count, else its initials. */

import { cardFace, cardNamed } from "../../shared/cards.js";
import { h } from "../../shared/dom.js";

/** @import { Combatant, Slot } from "../../shared/protocol.js" */

/**
 * Shorten `Wren` to `Wr`, and `Goblin 12` to `G12`.
 * @param {string} name
 */
export function initials(name) {
  const [first = "", second = ""] = name;
  return first + (/\d{1,3}$/.exec(name)?.[0] ?? second);
}

/** @param {Combatant | undefined} who */
export function allegiance(who) {
  if (!who || who.event) return "event";
  return who.pc || who.side === "party" ? "party" : "foes";
}

/**
 * Gather those who take one place in the order: a group, or someone on their own.
 * @param {Combatant[]} combatants
 */
export function places(combatants) {
  /** @type {Map<string | Combatant, Combatant[]>} */
  const found = new Map();
  for (const who of combatants) {
    found.get(who.group ?? who)?.push(who) ?? found.set(who.group ?? who, [who]);
  }
  return [...found.values()];
}

/**
 * @param {Combatant | undefined} who
 * @param {string | number} [text]
 */
export function token(who, text = initials(who?.name ?? "•")) {
  return h("span.token", { "data-side": allegiance(who) }, text);
}

/**
 * @param {Slot} slot
 * @param {Combatant | undefined} who
 */
export function mark(slot, who) {
  const card = cardNamed(slot.label);
  return card ? cardFace(card) : token(who, slot.count ?? initials(slot.name));
}

/**
 * The slot's label, unless its mark or its name says the same.
 * @param {Slot} slot
 */
export function caption({ label, name, count }) {
  return cardNamed(label) || label === name || label === String(count) ? "" : label;
}
