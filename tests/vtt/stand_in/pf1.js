// pf1 does not use Foundry's turn events, nor heed `turnEvents`. It compares the pointer's index with
// the one that it noted before the write, and takes whoever is at that index afterwards to have ended.

import { Hooks } from "./basics.js";

export function playPf1() {
  window.pf1Log = [];
  Hooks.on("preUpdateCombat", ({ round, turn }, changed, options) => {
    if ("round" in changed || "turn" in changed) options.pf1 = { from: { round, turn } };
  });
  Hooks.on("updateCombat", (combat, changed, { pf1: { from } = {} }) => {
    if (!from) return;
    const rounds = (changed.round ?? from.round) - from.round;
    if (rounds < 0 || (rounds === 0 && (changed.turn ?? from.turn) <= from.turn)) return;
    if (from.round) pf1Log.push(`end ${combat.turns.at(from.turn).name}`);
    if (combat.combatant) pf1Log.push(`start ${combat.combatant.name}`);
  });
}
