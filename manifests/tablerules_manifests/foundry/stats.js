/** Reading a live actor's numbers under the companion's names for them. */

import { ID } from "./settings.js";

/** @typedef {Record<string, number | boolean | Record<string, number | null>>} Stats */

const MODIFIERS = {
  dex_mod: "system.abilities.dex.mod",
  int_mod: "system.abilities.int.mod",
  wis_mod: "system.abilities.wis.mod",
};

/** @type {Record<string, Record<string, string | string[]>>} Of several paths, the first that works. */
const PATHS = {
  dnd5e: {
    ...MODIFIERS,
    dex: "system.abilities.dex.value",
    initiative_mod: "system.attributes.init.total",
    level: "system.details.level",
    speed: ["system.attributes.movement.speeds.walk", "system.attributes.movement.walk"],
  },
  pf1: {
    ...MODIFIERS,
    dex: "system.abilities.dex.total",
    initiative_mod: "system.attributes.init.total",
    level: "system.details.level.value",
    speed: "system.attributes.speed.land.total",
  },
  pf2e: {
    ...MODIFIERS,
    initiative_mod: ["system.initiative.totalModifier", "system.perception.totalModifier"],
    level: "system.details.level.value",
    speed: ["system.movement.speeds.land.value", "system.attributes.speed.total"],
  },
  swade: {
    level_headed: "system.initiative.hasLevelHeaded",
    improved_level_headed: "system.initiative.hasImpLevelHeaded",
    quick: "system.initiative.hasQuick",
    hesitant: "system.initiative.hasHesitant",
  },
  hero6efoundryvttv2: {
    dex: "system.characteristics.dex.value",
    spd: "system.characteristics.spd.value",
  },
};

/** Return the reader for this world's system and settings. It leaves out what an actor lacks. */
export function statReader() {
  const custom = game.settings.get(ID, "statPaths").matchAll(/(\w+)\s*=\s*([\w.-]+)/g);
  const paths = { ...PATHS[game.system.id] };
  for (const [, stat, path] of custom) paths[stat] = path;

  return (/** @type {Actor.Implementation} */ actor) => {
    /** @type {Stats} */
    const stats = {};
    const classes = classesOf(actor);
    if (Object.keys(classes).length) stats.classes = classes;
    const baseAttack = valueAt(actor, "system.attributes.bab.total");
    if (game.system.id === "pf1" && baseAttack !== undefined) {
      stats.attacks = Math.clamp(Math.ceil(Number(baseAttack) / 5), 1, 4);
    }
    for (const [stat, path] of Object.entries(paths)) {
      const value = valueAt(actor, path);
      if (value !== undefined) stats[stat] = value;
    }
    return stats;
  };
}

/** @param {Actor.Implementation} actor */
function classesOf(actor) {
  /** @type {Record<string, number | null>} */
  const classes = {};
  for (const item of actor.items) {
    if (String(item.type) !== "class") continue;
    const at = (/** @type {string} */ path) => foundry.utils.getProperty(item, `system.${path}`);
    if (["racial", "mythic"].includes(String(at("subType")))) continue;
    // The identifier stays English in a translated game. Digits would be read as the level.
    const name = String(at("identifier") || at("slug") || item.name).replace(
      /\([^)]*\)|[\d/]/g,
      "",
    );
    const level = valueAt(item, ["system.levels", "system.level"]);
    if (name.trim()) classes[name.trim().toLowerCase()] = Number(level) || null;
  }
  return classes;
}

/**
 * @param {object} document
 * @param {string | string[]} paths
 */
function valueAt(document, paths) {
  for (const path of [paths].flat()) {
    const value = foundry.utils.getProperty(document, path);
    if (typeof value === "boolean") return value;
    if (Number.isNumeric(value)) return Math.trunc(Number(value));
  }
}
