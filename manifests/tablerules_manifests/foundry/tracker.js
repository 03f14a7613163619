/**
 * Writing the companion's order to a Combat, so that Foundry starts and ends each turn once.
 *
 * Foundry infers turn events from how the pointer moved: it ends the turn of whoever was pointed
 * at, and replays every row that was passed over. Where a move would mislead it, the rows are first
 * put, without events, in a position from which the move means what it should.
 */

import { rowsAt, shownRound, turnsOf } from "./order.js";
import { ID } from "./settings.js";

/** @import { View } from "../shared/protocol.js" */
/** @import { Turn } from "./order.js" */

/**
 * Kept in the Combat's flags, so that it outlasts a reload. Undo does not wind it back, since
 * Foundry does not take effects back.
 * @typedef {object} Progress
 * @property {number} round The companion's latest round in which Foundry started a turn, or -1.
 * @property {string[]} started The rows whose turns it started in that round, in order.
 * @property {{round: number, row: string | null}} left Where the pointer was last put.
 *
 * @typedef {{round: number, rows: string[], pointer: string | null}} Position
 */

/** Lets a write past the hook that takes over the buttons. */
const OWN_WRITE = { [ID]: true };

export class Tracker {
  #combat;
  #rowOf;

  /**
   * @param {Combat.Implementation} combat
   * @param {(id: string) => string | null | undefined} rowOf
   */
  constructor(combat, rowOf) {
    this.#combat = combat;
    this.#rowOf = (/** @type {string} */ id) => combat.combatants.get(rowOf(id) ?? "")?.id;
  }

  /**
   * Take over a fight. What it has played so far has no effects in Foundry.
   * @param {View} view
   */
  async adopt(view) {
    const fresh = view.round <= 1 && !view.order.some(({ done }) => done);
    const played = turnsOf(view, this.#rowOf).filter(
      ({ stage, nth }) => nth && (stage === "done" || stage === "acting"),
    );
    await this.#assume(fresh ? -1 : view.round, fresh ? [] : played.map(({ row }) => row));
  }

  /**
   * If Foundry's own buttons went forward while the companion was away, count those turns as
   * started, and return the round that they reached and the rows that they passed in it.
   */
  async playedAlone() {
    const { round, turn, turns } = this.#combat;
    const { left, started } = this.#progress;
    const rows = turns.map(({ id }) => id ?? "");
    const from = round === left.round ? rows.indexOf(left.row ?? "") : -1;
    const unmoved = round === left.round && from === turn;
    if (turn === null || !round || round < left.round || turn < from || unmoved) return null;
    await this.#assume(round, [
      ...(round === left.round ? started : []),
      ...rows.slice(from + 1, turn + 1),
    ]);
    return { round, passed: rows.slice(0, turn), pointer: rows[turn] };
  }

  /**
   * Whether the group that is acting has a member whose turn Foundry has yet to start.
   * @param {View} view
   */
  hasMemberWaiting(view) {
    return this.#turns(view).some((turn) => turn.stage === "acting" && this.#owes(view, turn));
  }

  /**
   * Show a view. The pointer stays behind while a turn is only announced, as it may be interrupted.
   * @param {View} view
   * @param {boolean} [nextMember] Go on to the acting group's next member.
   */
  async follow(view, nextMember = false) {
    const turns = this.#turns(view);
    const first = turns.findIndex(({ stage }) => stage === "acting");
    let index = turns.findLastIndex(({ stage }) => stage === "done");
    if (first >= 0) {
      const begun = turns.findLastIndex(
        (turn) => turn.stage === "acting" && turn.nth && !this.#owes(view, turn),
      );
      index = Math.max(first, begun) + Number(nextMember);
    }
    await this.#startTurns(view, turns, index);

    const round = shownRound(view.round);
    const pointer = turns[index]?.row ?? null;
    if (!pointer && this.#combat.round < round) return;
    const unshown = turns.some(({ row, stage }) => stage === "upcoming" && !this.#isPlaced(row));
    if (view.phase === "announced" && this.#isAt(round, pointer) && !unshown) return;
    await this.#write({ round, rows: rowsAt(turns, index), pointer });
  }

  /**
   * Start the turns that one command began and ended, together with their round.
   * @param {View} view The last that was seen of that round.
   */
  async finishRound(view) {
    const turns = this.#turns(view);
    await this.#startTurns(
      view,
      turns,
      turns.findLastIndex(({ stage }) => stage !== "upcoming"),
    );
  }

  /** Put the encounter back as it was before it started. */
  reset() {
    return this.#write({ round: 0, rows: [], pointer: null });
  }

  /** @returns {Progress} */
  get #progress() {
    const unplayed = { round: -1, started: [], left: { round: 0, row: null } };
    return this.#combat.getFlag(ID, "progress") ?? unplayed;
  }

  /**
   * @param {number} round
   * @param {string[]} started
   */
  #assume(round, started) {
    const left = { round: this.#combat.round, row: this.#combat.combatant?.id ?? null };
    return this.#combat.setFlag(ID, "progress", { round, started, left });
  }

  /**
   * The view's turns, without those of group members who fell before theirs came.
   * @param {View} view
   */
  #turns(view) {
    return turnsOf(view, this.#rowOf).filter(
      (turn) => !(this.#combat.combatants.get(turn.row)?.isDefeated && this.#owes(view, turn)),
    );
  }

  /**
   * Whether Foundry has yet to start a turn.
   * @param {View} view
   * @param {Turn} turn
   */
  #owes(view, { row, nth }) {
    const { round, started } = this.#progress;
    if (!nth || view.round < round) return false;
    return view.round > round || started.filter((each) => each === row).length < nth;
  }

  /**
   * @param {View} view
   * @param {Turn[]} turns
   * @param {number} last
   */
  async #startTurns(view, turns, last) {
    for (const [index, turn] of turns.slice(0, last + 1).entries()) {
      if (this.#owes(view, turn)) await this.#start(view.round, rowsAt(turns, index), turn.row);
    }
  }

  /**
   * Have Foundry end the turn that it last started, and start that of `row`.
   * @param {number} round The companion's.
   * @param {string[]} rows
   * @param {string} row
   */
  async #start(round, rows, row) {
    const combat = this.#combat;
    const before = this.#progress;
    const open = combat.combatants.get(before.started.at(-1) ?? "")?.id ?? null;
    const [from, to] = [before.round < 0 ? 0 : shownRound(before.round), shownRound(round)];
    // pf1 needs the pointer to move on, and ends the turn of whoever then has its old index.
    const kept = game.system.id === "pf1" && open !== row ? open : null;
    let landing = rows.indexOf(row);
    if (from === 0 && to === 1) {
      landing = 0;
      if (combat.round !== 0) await this.#stage(0, null, 0);
    } else if (from < to && open) {
      // A new round replays every row below the old pointer and above the new one.
      landing = 0;
      const last = combat.turns.length - 1;
      if (!this.#isAt(to - 1, open) || combat.turn !== last) await this.#stage(to - 1, open, last);
    } else if (kept) {
      landing = Math.max(landing, 1);
      if (!this.#isAt(to, kept) || combat.turn !== landing - 1)
        await this.#stage(to, kept, landing - 1);
    } else if (open && open !== row) {
      const distance = landing - (combat.turn ?? 0);
      const direct = this.#isAt(to, open) && (distance === 0 || distance === 1);
      if (!direct) await this.#stage(to, open, landing);
    } else {
      // With no other row to leave, only a move from the top to the second row starts a turn.
      landing = Math.min(1, combat.turns.length - 1);
      await this.#stage(to, open, 0);
    }
    const started = [...(round === before.round ? before.started : []), row];
    let order = this.#moved(rows, row, landing);
    if (kept) order = this.#moved(this.#moved(order, kept, combat.turn ?? 0), row, landing);
    await this.#write({ round: to, rows: order, pointer: row }, { round, started });
  }

  /**
   * @param {number} round
   * @param {string | null} pointer
   * @param {number} index
   */
  #stage(round, pointer, index) {
    const rows = this.#combat.turns.map(({ id }) => id ?? "").filter((id) => this.#isPlaced(id));
    return this.#write({
      round,
      rows: pointer ? this.#moved(rows, pointer, index) : rows,
      pointer,
    });
  }

  /**
   * Put a row at an index. Any gap is filled in Foundry's own order, which tells nothing of a deck.
   * @param {string[]} rows
   * @param {string} row
   * @param {number} index
   */
  #moved(rows, row, index) {
    const others = new Set(rows);
    others.delete(row);
    for (const { id } of this.#combat.turns) {
      if (others.size < index && id && id !== row) others.add(id);
    }
    return [...others].toSpliced(index, 0, row);
  }

  /** @param {string} row */
  #isPlaced(row) {
    return Number.isFinite(this.#combat.combatants.get(row)?.initiative);
  }

  /**
   * @param {number} round
   * @param {string | null} pointer
   */
  #isAt(round, pointer) {
    return this.#combat.round === round && (this.#combat.combatant?.id ?? null) === pointer;
  }

  /**
   * Write order and pointer together, or the pointer would follow its old row.
   * @param {Position} position
   * @param {{round: number, started: string[]}} [advance] Given only when a turn is to start.
   */
  async #write({ round, rows, pointer }, advance) {
    const combat = this.#combat;
    await this.#freeGroups();
    // Distinct whole numbers, since systems break ties their own way and dnd5e folds equal rows.
    const ranks = new Map(rows.map((row, index) => [row, combat.combatants.size - index]));
    const combatants = combat.combatants
      .map(({ id }) => ({ _id: id, initiative: ranks.get(id ?? "") ?? null }))
      .filter(({ _id, initiative }) => combat.combatants.get(_id ?? "")?.initiative !== initiative);
    const { left } = this.#progress;
    const unmoved = this.#isAt(round, pointer) && left.round === round && left.row === pointer;
    if (unmoved && !combatants.length && !advance) return;

    const turn = pointer ? rows.indexOf(pointer) : null;
    const progress = { ...this.#progress, ...advance, left: { round, row: pointer } };
    const delta = combat.getTimeDelta(left.round, combat.turn, round, turn);
    const backward =
      round < combat.round || (round === combat.round && (turn ?? 0) < (combat.turn ?? 0));
    await combat.update(
      { round, turn, flags: { [ID]: { progress } }, ...(combatants.length && { combatants }) },
      {
        ...OWN_WRITE,
        // Foundry can raise its own copy of the round without storing it.
        diff: false,
        direction: backward ? -1 : 1,
        turnEvents: Boolean(advance),
        worldTime: { delta },
      },
    );
  }

  /** A group's own initiative would override its members'. */
  async #freeGroups() {
    const updates = this.#combat.groups
      .filter(({ initiative }) => Number.isFinite(initiative))
      .map(({ id }) => ({ _id: id, initiative: null }));
    if (!updates.length) return;
    await this.#combat.updateEmbeddedDocuments("CombatantGroup", updates);
    this.#combat.setupTurns();
  }
}
