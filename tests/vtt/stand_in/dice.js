// Sums of dice and numbers, and the way in which dnd5e configures a damage roll.

import { Hooks } from "./basics.js";

class Term {
  constructor({ options = {}, ...data }) {
    Object.assign(this, data, { options });
  }
  get flavor() {
    return this.options.flavor ?? "";
  }
}

class DiceTerm extends Term {
  modifiers = [];
  get formula() {
    return `${this.number}d${this.faces}`;
  }
  get most() {
    return this.number * this.faces;
  }
}

class NumericTerm extends Term {
  get formula() {
    return String(this.number);
  }
  get most() {
    return this.number;
  }
}

class OperatorTerm extends Term {
  get formula() {
    return this.operator;
  }
}

export const terms = { DiceTerm, NumericTerm, OperatorTerm };

export class Roll {
  constructor(formula, options = {}) {
    this.options = options;
    this.terms = formula.match(/\d+d\d+(\[\w+\])?|\d+|[+-]/g).map((whole) => {
      const [text, flavor] = whole.split(/[[\]]/);
      const [number, faces] = text.split("d").map(Number);
      if (faces) return new DiceTerm({ number, faces, options: { flavor } });
      return Number.isNaN(number)
        ? new OperatorTerm({ operator: text })
        : new NumericTerm({ number });
    });
    this.resetFormula();
  }

  resetFormula() {
    const written = ({ formula, flavor }) => (flavor ? `${formula}[${flavor}]` : formula);
    this.formula = this.terms.map(written).join(" ");
  }

  evaluateSync({ maximize }) {
    if (!maximize) throw new Error("Dice cannot be rolled synchronously.");
    return { total: this.terms.reduce((total, term) => total + (term.most ?? 0), 0) };
  }
}

class DamageRoll extends Roll {
  get isCritical() {
    return this.options.isCritical;
  }

  configureDamage() {
    const {
      multiplier = 2,
      bonusDice = 0,
      powerfulCritical,
      multiplyNumeric,
    } = this.options.critical ?? {};
    this.terms = this.terms.filter((term) => !term.options.criticalFlatBonus);
    for (const term of this.terms.filter(
      (each) => multiplyNumeric && each instanceof NumericTerm,
    )) {
      term.options.baseNumber ??= term.number;
      term.number = term.options.baseNumber * (this.isCritical ? multiplier : 1);
    }
    let maximum = 0;
    for (const term of this.terms.filter((each) => each instanceof DiceTerm)) {
      term.number = term.options.baseNumber ??= term.number;
      if (!this.isCritical) continue;
      if (powerfulCritical) maximum += term.most;
      term.number *= powerfulCritical ? Math.max(1, multiplier - 1) : multiplier;
      if (term === this.terms[0]) term.number += bonusDice;
    }
    const options = { criticalFlatBonus: true };
    if (maximum)
      this.terms.push(
        new OperatorTerm({ operator: "+", options }),
        new NumericTerm({ number: maximum, options }),
      );
    this.resetFormula();
  }
}

/** Return the formulas that dnd5e would roll for a weapon's damage and any further parts. */
export function damageFormulas(parts, options) {
  const config = { rolls: parts.map((_, index) => ({ base: index === 0 })) };
  const rolls = parts.map((formula) => new DamageRoll(formula, structuredClone(options)));
  for (const roll of rolls) roll.configureDamage();
  Hooks.call("dnd5e.postDamageRollConfiguration", rolls, config, {}, {});
  return rolls.map(({ formula }) => formula);
}
