/**
 * The players' own seats, which the bridge holds for them. No token leaves the GM's browser, and
 * the companion itself decides what each player may see and do.
 */

import { Client } from "../shared/client.js";

/** @import { View } from "../shared/protocol.js" */
/** @import { Roster } from "./roster.js" */

export const GM = "gm";
const WATCHER = "watcher";

export class Seats {
  #gm;
  #roster;
  #onView;
  /** @type {Map<string, Client>} */
  #clients = new Map();

  /**
   * @param {Client} gm
   * @param {Roster} roster
   * @param {(seat: string, view: View) => void} onView
   */
  constructor(gm, roster, onView) {
    this.#gm = gm;
    this.#roster = roster;
    this.#onView = onView;
  }

  /**
   * The seats of the combatants that a user owns in Foundry, their own character first.
   * @param {User.Implementation} user
   */
  of(user) {
    if (user.isGM) return [GM];
    const owned = [...this.#roster.members]
      .filter(([, { actor }]) => actor?.testUserPermission(user, "OWNER"))
      .map(([id, { actor }]) => ({ id, own: Number(actor === user.character) }))
      .sort((a, b) => b.own - a.own);
    return owned.length ? owned.map(({ id }) => id) : [WATCHER];
  }

  /** @param {string} seat */
  client(seat) {
    return seat === GM ? this.#gm : this.#clients.get(seat);
  }

  /**
   * Hold the seats of these users, and no others.
   * @param {User.Implementation[]} users
   */
  async hold(users) {
    const wanted = new Set(users.flatMap((user) => this.of(user)));
    for (const [seat, client] of this.#clients) {
      if (wanted.has(seat) && client.status !== "unauthorized") continue;
      client.close();
      this.#clients.delete(seat);
    }
    for (const seat of wanted) {
      if (this.client(seat)) continue;
      const reply = await this.#gm.send("invite", seat === WATCHER ? {} : { who: seat });
      if (!reply.ok) continue;
      const client = new Client({ address: this.#gm.address, token: reply.result.token });
      this.#clients.set(seat, client.on("view", (view) => this.#onView(seat, view)).connect());
    }
  }

  close() {
    for (const client of this.#clients.values()) client.close();
    this.#clients.clear();
  }
}
