/** The companion's slots as Foundry's rows. A row may have many slots, and a slot many rows. */

/** @import { View } from "../shared/protocol.js" */

/**
 * One row's share of one slot.
 * @typedef {object} Turn
 * @property {string} row
 * @property {"done" | "acting" | "announced" | "upcoming"} stage
 * @property {number} nth Which of the row's turns this round it starts, or 0 if it starts none.
 */

/**
 * @param {View} view
 * @param {(id: string) => string | null | undefined} rowOf
 * @returns {Turn[]}
 */
export function turnsOf(view, rowOf) {
  const current = view.turn && view.order.find(({ done }) => !done);
  const now = view.phase === "acting" ? "acting" : "announced";
  /** @type {Map<string, number>} */
  const starts = new Map();
  return view.order.flatMap((slot) => {
    const stage = slot.done ? "done" : slot === current ? now : "upcoming";
    return slot.actors.flatMap((id) => {
      const row = rowOf(id);
      if (!row) return [];
      const nth = slot.starts_turn ? (starts.get(row) ?? 0) + 1 : 0;
      if (nth) starts.set(row, nth);
      return [{ row, stage, nth }];
    });
  });
}

/**
 * List the rows as they stand at one turn: those with nothing left to do, the one whose turn it is,
 * and the rest as they will act. From turn to turn the pointer then stays put or goes down by one.
 * Rows with no known slot are left out.
 * @param {Turn[]} turns
 * @param {number} index -1 before the first.
 */
export function rowsAt(turns, index) {
  const rows = turns.map(({ row }) => row);
  const ahead = new Set(rows.slice(Math.max(index, 0)));
  const behind = new Set(rows.filter((row) => !ahead.has(row)).reverse());
  return [...[...behind].reverse(), ...ahead];
}

/**
 * Foundry takes round 0 for a fight that has not started, so a surprise round is shown as round 1.
 * @param {number} round
 */
export function shownRound(round) {
  return Math.max(round, 1);
}
