/** The table as this browser's user may see it. All of it comes from the bridge, wherever that is. */

import { post, refusal } from "./channel.js";

/** @import { Args, Reply, Schemas, View } from "../shared/protocol.js" */
/** @import { Bridge } from "./bridge.js" */
/** @typedef {{row?: string | null, actor?: string | null}} Place A combatant's documents. */

const ANSWER_MS = 20_000;
const NO_BRIDGE = "The GM's browser is not connected to tablerules.";

class Table {
  online = false;
  /** @type {string | null} The encounter that the companion runs. */
  combatId = null;
  /** @type {Record<string, Place>} By the companion's id. */
  places = {};
  /** @type {Map<string, View>} By seat: `gm`, `watcher` or a combatant's id. */
  views = new Map();
  /** @type {Bridge | null} Set in the active GM's tabs, of which one leads. */
  bridge = null;

  /** @type {string[]} */
  #seats = [];
  /** @type {Map<string, (reply: Reply) => void>} */
  #unanswered = new Map();
  /** @type {Map<string, {key: string, schemas: Schemas}>} */
  #described = new Map();

  /** The user's first seat: their own character's, if they have one. */
  get seat() {
    return this.#seats.find((seat) => this.views.has(seat)) ?? "";
  }

  get view() {
    return this.views.get(this.seat) ?? null;
  }

  /**
   * Take in a message from the bridge.
   * @param {Args} message
   */
  receive(message) {
    switch (message.type) {
      case "here":
        return this.greet();
      case "answer":
        return this.#unanswered.get(message.id)?.(message.reply);
      case "state":
        this.online = true;
        ({ combatId: this.combatId, places: this.places, seats: this.#seats } = message);
        for (const seat of this.views.keys())
          if (!this.#seats.includes(seat)) this.views.delete(seat);
        break;
      case "view":
        this.views.set(message.seat, message.view);
        break;
      case "down":
        this.online = false;
        // Another tab may have taken over already.
        this.greet();
        break;
      default:
        return;
    }
    Hooks.callAll("tablerules.changed", this.view);
  }

  /** Ask the bridge, if there is one, to keep this user's tabs up to date. */
  greet() {
    const gm = game.users.activeGM;
    if (gm?.id) post({ type: "hello" }, gm.id);
  }

  /**
   * Run a command, by default from the seat of `args.who`.
   * @param {string} command
   * @param {Args} [args]
   * @param {string} [seat]
   */
  send(command, args = {}, seat = this.views.has(args.who) ? args.who : this.seat) {
    return this.#ask({ want: "command", seat, command, args });
  }

  /**
   * Do what one of the tracker's buttons means.
   * @param {string} move
   * @param {Args} [details]
   */
  press(move, details) {
    const seat = this.#actingSeat;
    const at = this.views.get(seat)?.turn?.at;
    const from = game.combats.get(this.combatId ?? "")?.combatant?.id;
    return this.#ask({ want: "move", seat, move, at, from, ...details });
  }

  /**
   * The schemas of a seat's commands, fetched again only when the rules have changed.
   * @param {string} seat
   * @returns {Promise<Schemas>}
   */
  async schemas(seat) {
    const key = this.views.get(seat)?.ruleset.key ?? "";
    if (this.#described.get(seat)?.key !== key) {
      const reply = await this.#ask({ want: "schemas", seat });
      if (reply.ok) this.#described.set(seat, { key, schemas: reply.result });
    }
    return this.#described.get(seat)?.schemas ?? {};
  }

  /** The seat whose turn it is, if the user has it. */
  get #actingSeat() {
    return (
      [...this.views].find(([seat, { turn }]) => turn?.actors.includes(seat))?.[0] ?? this.seat
    );
  }

  /**
   * @param {Args} request
   * @returns {Promise<Reply>}
   */
  async #ask(request) {
    if (this.bridge?.leads) return this.bridge.answer(game.user, request);
    const gm = game.users.activeGM?.id;
    if (!this.online || !gm) return refusal("offline", NO_BRIDGE);
    const id = foundry.utils.randomID();
    /** @type {Reply} */
    const reply = await new Promise((resolve) => {
      this.#unanswered.set(id, resolve);
      post({ type: "ask", id, request }, gm);
      setTimeout(() => {
        if (!this.#unanswered.has(id)) return;
        resolve(refusal("offline", NO_BRIDGE));
        this.receive({ type: "down" });
      }, ANSWER_MS);
    });
    this.#unanswered.delete(id);
    return reply;
  }
}

export const table = new Table();
