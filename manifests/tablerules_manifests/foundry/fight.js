/** Keeping one of Foundry's encounters and the companion's fight in step. */

import { refusal } from "./channel.js";
import * as moves from "./moves.js";
import { Roster } from "./roster.js";
import { ID, mayDriveTracker, notify } from "./settings.js";
import { Tracker } from "./tracker.js";

/** @import { Client } from "../shared/client.js" */
/** @import { Args, Reply, View } from "../shared/protocol.js" */

export class Fight {
  #client;
  #rejoined = true;
  /** Whether a fight has been seen to begin, and still needs its encounter. */
  #began = false;
  /** @type {View | null} */
  #seen = null;
  /** @type {View[]} The last views of rounds that have ended since the tracker was written. */
  #endedRounds = [];
  #rowOf = (/** @type {string} */ id) => this.roster.members.get(id)?.row?.id;

  /** @param {Client} client */
  constructor(client) {
    this.#client = client;
    this.roster = new Roster(client);
  }

  /** The encounter that the fight belongs to. */
  get combat() {
    return game.combats.get(game.settings.get(ID, "combat"));
  }

  /** Either side may have moved since this tab last led. */
  rejoin() {
    this.#rejoined = true;
    this.#began = false;
    this.#endedRounds = [];
  }

  /**
   * Note every view, since `sync` meets only the newest.
   * @param {View} view
   */
  see(view) {
    const seen = this.#seen;
    this.#seen = view;
    if (!seen) return;
    if (view.phase === "idle") this.#began = false;
    else if (seen.phase === "idle") this.#began = true;
    else if (view.round === seen.round + 1) this.#endedRounds.push(seen);
  }

  async sync() {
    await this.#letGo();
    const combat = this.combat ?? this.#upcoming;
    const idle = this.#view.phase === "idle";
    const joins = this.#began || (!this.combat && !combat?.started);
    await this.roster.sync(combat, !idle);
    if (!idle && joins && combat?.combatants.size) await this.#bind(combat);

    const tracker = this.#tracker;
    const reached = this.#rejoined && (await tracker?.playedAlone());
    this.#rejoined = false;
    if (reached) await moves.catchUp(this.#client, this.#rowOf, reached);
    // More rounds may end while these are being written.
    for (const view of this.#endedRounds) await tracker?.finishRound(view);
    this.#endedRounds = [];
    if (this.#view.phase !== "idle") await tracker?.follow(this.#view);
  }

  /**
   * @param {User.Implementation} user
   * @param {Client} seat
   * @param {Args} request
   * @returns {Promise<Reply>}
   */
  async move(user, seat, { move, at, from, combatId, row }) {
    if (move === "next") return this.#next(user, seat, at, from);
    if (!user.isGM) return refusal("forbidden", "Only the GM can do that.");
    switch (move) {
      case "start":
        return this.#start(game.combats.get(combatId));
      case "next-round":
        return moves.nextRound(seat);
      case "jump":
        return seat.send("jump", {
          who: [...this.roster.members.keys()].find((id) => this.#rowOf(id) === row),
        });
      case "previous":
      case "previous-round":
        // Undo takes back what Foundry had sent, too.
        this.roster.forget();
        return move === "previous" ? moves.previousTurn(seat) : moves.previousRound(seat);
      default:
        return refusal("malformed", "There is no such button.");
    }
  }

  get #view() {
    return /** @type {View} */ (this.#client.view);
  }

  /** The GM's open encounter, unless it is only being prepared on a scene that players are not on. */
  get #upcoming() {
    const combat = game.combats.active ?? game.combat ?? undefined;
    return combat?.scene?.active === false && !combat.started && !this.#began ? undefined : combat;
  }

  get #tracker() {
    return this.combat && mayDriveTracker() ? new Tracker(this.combat, this.#rowOf) : null;
  }

  /** @param {Combat.Implementation | undefined} combat */
  async #start(combat) {
    if (!combat) return this.#client.send("start");
    if (combat === this.combat && this.#view.phase !== "idle")
      return refusal("too-late", "A fight is on.");
    const reply = await moves.start(this.#client, this.roster, combat);
    if (reply.ok) await this.#bind(combat);
    return reply;
  }

  /**
   * Foundry goes through a group one member at a time; the companion has one slot for them all.
   * @param {User.Implementation} user
   * @param {Client} seat
   * @param {string | undefined} at
   * @param {string | undefined} from The row that was pointed at when the button was pressed.
   */
  async #next(user, seat, at, from) {
    const [view, tracker, current] = [this.#view, this.#tracker, this.combat?.combatant];
    if (view.phase === "announced") return seat.send("begin", { at });
    if (tracker && view.turn && at === view.turn.at && view.turn.actors.length > 1) {
      if (from !== current?.id) return refusal("too-late", "The table has moved on.");
      const ownTurn = user.isGM || current?.actor?.testUserPermission(user, "OWNER");
      if (!ownTurn) return refusal("forbidden", "It is not your turn.");
      if (tracker.hasMemberWaiting(view)) return tracker.follow(view, true).then(() => moves.DONE);
      // From a player's seat this would end only their own part, and the others have had theirs.
      return this.#client.send("next", { at });
    }
    return seat.send("next", { at });
  }

  /** @param {Combat.Implementation} combat */
  async #bind(combat) {
    this.#began = false;
    this.#endedRounds = [];
    await game.settings.set(ID, "combat", combat.id ?? "");
    await this.#tracker?.adopt(this.#view);
  }

  /** When the encounter is deleted the fight ends, and when the fight ends the encounter is free. */
  async #letGo() {
    if (!game.settings.get(ID, "combat")) return;
    if (this.#view.phase !== "idle") {
      if (this.combat || !(await this.#client.send("end")).ok) return;
    } else if (this.#view.log.at(-1)?.kind === "undo") {
      await this.#tracker?.reset();
    } else if (this.#tracker) {
      notify("info", "The fight is over at the companion, so Foundry's tracker works as usual.");
    }
    await game.settings.set(ID, "combat", "");
  }
}
