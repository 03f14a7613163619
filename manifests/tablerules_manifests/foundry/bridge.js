/** The one connection between a Foundry world and the companion, in the active GM's browser. */

import { Client } from "../shared/client.js";
import { post, refusal } from "./channel.js";
import { Chat } from "./chat.js";
import { Fight } from "./fight.js";
import { GM, Seats } from "./seats.js";
import { mayDriveTracker, notify } from "./settings.js";
import { table } from "./table.js";

/** @import { Status } from "../shared/client.js" */
/** @import { Args, Reply, View } from "../shared/protocol.js" */

export class Bridge {
  /** Whether the companion has picked this tab, of the GM's tabs, to do the work. */
  leads = false;

  #client;
  #fight;
  #seats;
  #chat;
  #toldDown = false;
  #syncIsDue = false;
  #ownState = "";
  /** @type {Promise<unknown>} Foundry is written by one job at a time. */
  #jobs = Promise.resolve();
  /** @type {Map<User.Implementation, string>} Users in other tabs, and the state that each has. */
  #audience = new Map();

  /** @param {string} link */
  constructor(link) {
    const client = new Client({ link, hello: { lead: true } });
    this.#client = client;
    this.#fight = new Fight(client);
    this.#seats = new Seats(client, this.#fight.roster, (seat, view) => this.#relay(seat, view));
    this.#chat = new Chat(client);
    client
      .on("status", (status) => this.#statusChanged(status))
      .on("lead", ({ lead }) => this.#lead(lead))
      .on("view", (view) => this.#see(view))
      .connect();
  }

  close() {
    this.#lead(false);
    this.#client.close();
  }

  /** Bring both sides up to date, once, however often this is called meanwhile. */
  sync() {
    if (this.#syncIsDue || !this.leads) return;
    this.#syncIsDue = true;
    this.#queue(async () => {
      this.#syncIsDue = false;
      await this.#fight.sync();
      await this.#publish();
      await this.#chat.post();
    });
  }

  /**
   * Take in a message from another tab.
   * @param {Args} message
   * @param {User.Implementation} sender
   */
  async receive({ type, id, request }, sender) {
    if (!this.leads) return;
    if (type === "hello") {
      this.#audience.set(sender, "");
      this.sync();
    } else if (type === "ask") {
      post(
        { type: "answer", id, reply: await this.answer(sender, request ?? {}) },
        sender.id ?? "",
      );
    }
  }

  /**
   * @param {User.Implementation} user
   * @param {Args} request
   * @returns {Promise<Reply>}
   */
  async answer(user, request) {
    const seat = this.#seats.of(user).includes(request.seat) && this.#seats.client(request.seat);
    if (!seat) return refusal("forbidden", "That seat is not yours.");
    if (request.want === "command") return seat.send(request.command, request.args);
    if (request.want === "schemas") {
      return seat.schemas().then(
        (result) => ({ ok: true, rev: 0, result }),
        (error) => refusal("offline", error.message),
      );
    }
    const reply = await this.#queue(() => this.#fight.move(user, seat, request));
    this.sync();
    return reply ?? refusal("offline", "That did not reach the companion.");
  }

  /**
   * @template T
   * @param {() => Promise<T>} job
   */
  #queue(job) {
    const done = this.#jobs
      .then(() => {
        if (this.leads) return job();
        this.#syncIsDue = false;
      })
      .catch((error) => {
        console.warn(error);
        if (this.leads) notify("error", `tablerules: ${error.message}`);
      });
    this.#jobs = done;
    return done;
  }

  /** @param {View} view */
  #see(view) {
    this.#fight.see(view);
    if (this.leads) this.sync();
    else if (!this.#toldDown) this.#chat.skip();
  }

  /** @param {Status} status */
  #statusChanged(status) {
    if (status === "online") return;
    this.#lead(false);
    if (status === "unauthorized") {
      notify("error", "tablerules no longer accepts the saved link. Press Connect in the tracker.");
    } else if (!this.#toldDown) {
      notify(
        "warn",
        "tablerules cannot be reached, so the tracker works as usual. Connect says why.",
      );
    }
    this.#toldDown = true;
  }

  /** @param {boolean} leads */
  #lead(leads) {
    if (this.leads && !leads) {
      this.#seats.close();
      table.receive({ type: "down" });
      post({ type: "down" });
    }
    this.leads = leads;
    if (this.#toldDown && this.#client.status === "online") {
      this.#toldDown = false;
      notify("info", "tablerules is connected.");
    }
    if (!leads) return;
    this.#audience.clear();
    this.#fight.rejoin();
    this.sync();
    post({ type: "here" });
  }

  async #publish() {
    for (const user of this.#audience.keys()) if (!user.active) this.#audience.delete(user);
    const view = /** @type {View} */ (this.#client.view);
    if (!this.leads) return;
    const own = this.#stateFor(game.user);
    if (view !== table.views.get(GM)) {
      table.receive({ type: "view", seat: GM, view });
      this.#relay(GM, view);
    }
    if (!table.online || JSON.stringify(own) !== this.#ownState) table.receive(own);
    this.#ownState = JSON.stringify(own);
    await this.#seats.hold([...this.#audience.keys()]);
    if (!this.leads) return this.#seats.close();
    for (const [user, sent] of this.#audience) {
      const state = this.#stateFor(user);
      if (JSON.stringify(state) === sent) continue;
      this.#audience.set(user, JSON.stringify(state));
      for (const seat of state.seats) {
        const view = this.#seats.client(seat)?.view;
        if (view) post({ type: "view", seat, view }, user.id ?? "");
      }
      post(state, user.id ?? "");
    }
  }

  /** @param {User.Implementation} user */
  #stateFor(user) {
    const places = [...this.#fight.roster.members].map(([id, { row, actor }]) => [
      id,
      { row: row?.id, actor: actor?.uuid },
    ]);
    const combatId = (mayDriveTracker() && this.#fight.combat?.id) || null;
    return {
      type: "state",
      combatId,
      places: Object.fromEntries(places),
      seats: this.#seats.of(user),
    };
  }

  /**
   * @param {string} seat
   * @param {View} view
   */
  #relay(seat, view) {
    for (const user of this.#audience.keys()) {
      if (this.#seats.of(user).includes(seat)) post({ type: "view", seat, view }, user.id ?? "");
    }
  }
}
