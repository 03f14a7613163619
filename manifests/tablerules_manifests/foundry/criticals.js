/** Making dnd5e's own critical damage follow `max-die-crits`. */

import { table } from "./table.js";

/**
 * What is used of dnd5e's DamageRoll.
 * @typedef {Roll & {isCritical: boolean, configureDamage: () => void, options: {critical?: object}}} DamageRoll
 * @typedef {{add: "one-die" | "weapon-dice", extra_dice: "once" | "double" | "max"}} Rule
 */

export function followCriticalRule() {
  // Only this hook comes after the dialog, where the roller may still choose a critical.
  Hooks.on("dnd5e.postDamageRollConfiguration", (rolls, config) => {
    const rule = table.view?.widgets["max-die-crits.rule"]?.value;
    if (!rule) return;
    // A spell has no weapon, so its first damage takes that part.
    const weapon = Math.max(0, config.rolls?.findIndex(({ base }) => base) ?? 0);
    for (const [index, roll] of rolls.entries()) {
      if (roll.isCritical) rebuild(roll, rule, index === weapon);
    }
  });
}

/**
 * @param {DamageRoll} roll
 * @param {Rule} rule
 * @param {boolean} hasWeapon Whether its first dice are the weapon's; later ones are bonuses.
 */
function rebuild(roll, rule, hasWeapon) {
  const { DiceTerm, NumericTerm, OperatorTerm } = foundry.dice.terms;
  // Back to ordinary damage, plus whatever dice and damage a feature adds to a critical.
  // Numbers that were doubled are restored only by multiplying them again, by one.
  const ordinary = { multiplier: 1, powerfulCritical: false, multiplyNumeric: true };
  roll.options.critical = { ...roll.options.critical, ...ordinary };
  roll.configureDamage();

  let weaponToCome = hasWeapon;
  /** @type {Map<string, number>} By flavor, which dnd5e reads as a damage type. */
  const maximums = new Map();
  for (const [index, term] of roll.terms.entries()) {
    const before = roll.terms[index - 1];
    const subtracted = before instanceof OperatorTerm && before.operator === "-";
    if (!(term instanceof DiceTerm) || subtracted) continue;
    const dice = Number(foundry.utils.getProperty(term.options, "baseNumber"));
    if (!dice) continue;
    const bonusDice = (term.number ?? dice) - dice;
    if (weaponToCome || rule.extra_dice === "max") {
      const formula = `${dice}d${term.faces}${term.modifiers.join("")}`;
      const { total } = new Roll(formula).evaluateSync({ maximize: true });
      maximums.set(term.flavor, (maximums.get(term.flavor) ?? 0) + total);
    }
    if (weaponToCome && rule.add === "one-die") term.number = 1 + bonusDice;
    if (!weaponToCome && rule.extra_dice === "double") term.number = 2 * dice + bonusDice;
    weaponToCome = false;
  }
  // Marked as dnd5e marks its own, so that configuring the roll again takes it out.
  const marked = (flavor = "") => ({ flavor: flavor || undefined, criticalFlatBonus: true });
  for (const [flavor, number] of maximums) {
    roll.terms.push(
      new OperatorTerm({ operator: "+", options: marked() }),
      new NumericTerm({ number, options: marked(flavor) }),
    );
  }
  roll.resetFormula();
}
