/** Taking over the tracker's own buttons, in whichever browser they are pressed. */

import { ID, mayDriveTracker, notify } from "./settings.js";
import { table } from "./table.js";

/** @import { Args, Reply } from "../shared/protocol.js" */

export function takeOverButtons() {
  Hooks.on("preUpdateCombat", (combat, changed, options) => {
    if (ID in options) return silencePf1(changed, options);
    if (!table.online || !mayDriveTracker() || options.turnEvents === false) return;
    const round = changed.round ?? combat.round;
    const turn = changed.turn === undefined ? combat.turn : changed.turn;
    if (round === combat.round && turn === combat.turn) return;
    if (runs(combat)) {
      const move = moveMeant(combat, round, turn, options.direction);
      table.press(move, { row: combat.turns[turn ?? -1]?.id }).then(report);
    } else if (!combat.started && round > 0 && game.user.isGM) {
      table.press("start", { combatId: combat.id }).then(report);
    } else {
      return;
    }
    return false;
  });

  // Adding, changing or deleting a row can move the pointer, which must not start anyone's turn.
  Hooks.on("preCreateCombatant", (row, _data, options) => silence(row, options));
  Hooks.on("preUpdateCombatant", (row, _changed, options) => silence(row, options));
  Hooks.on("preDeleteCombatant", (row, options) => silence(row, options));
  // Foundry may turn them on again for the current row. This is the last hook before it runs them.
  Hooks.on("deleteCombatant", (row, options) => silence(row, options));
}

/**
 * Tell the user of a refusal. A second press that came too late needs no telling.
 * @param {Reply} reply
 */
export function report(reply) {
  if (!reply.ok && reply.error.code !== "too-late") notify("warn", reply.error.message);
  return reply;
}

/** @param {Combat.Implementation | null | undefined} combat */
export function runs(combat) {
  return table.online && Boolean(combat) && combat?.id === table.combatId;
}

/**
 * Foundry does not say which button it was. At either end of the list a turn and a round look
 * alike, and the smaller move is taken.
 * @param {Combat.Implementation} combat
 * @param {number} round
 * @param {number | null} turn
 * @param {number | null | undefined} direction
 */
function moveMeant(combat, round, turn, direction) {
  const from = combat.turn ?? -1;
  if (round > combat.round) {
    const othersLeft =
      combat.started && combat.turns.slice(from + 1).some((row) => !row.isDefeated);
    return othersLeft ? "next-round" : "next";
  }
  if (round < combat.round) return from > 0 ? "previous-round" : "previous";
  if (!direction) return turn === from + 1 ? "next" : "jump";
  return direction > 0 ? "next" : "previous";
}

/**
 * @param {Combatant.Implementation} row
 * @param {Args} options
 */
function silence(row, options) {
  if (runs(row.parent)) options.turnEvents = false;
}

/**
 * pf1 ignores `turnEvents`, and starts a turn if the pointer is past where it has just noted it.
 * @param {Args} changed
 * @param {Args} options
 */
function silencePf1({ round, turn }, options) {
  if (options.pf1?.from && !options.turnEvents) options.pf1.from = { round, turn };
}
