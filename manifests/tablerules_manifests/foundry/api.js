/** What macros call, as `game.modules.get("tablerules").api`. It acts as the user's own seats. */

import { report } from "./buttons.js";
import { openPanel } from "./panel.js";
import { headline } from "./parts.js";
import { prepareRenderers, rendererFor } from "./renderers.js";
import { notify } from "./settings.js";
import { table } from "./table.js";

/** @import { Args } from "../shared/protocol.js" */

export const api = {
  /** The user's view, or null while there is no connection. */
  get view() {
    return table.online ? table.view : null;
  },

  /** A sentence, as text, that says whose turn it is. */
  whoseTurn() {
    return this.view ? headline(this.view) : "tablerules is not connected.";
  },

  /**
   * The companion's id for an actor, if it has one.
   * @param {Actor.Implementation | null | undefined} actor
   */
  idOf(actor) {
    return Object.keys(table.places).find((id) => actor && table.places[id].actor === actor.uuid);
  },

  /** Do what the tracker's Next Turn does. */
  next() {
    return table.press("next").then(report);
  },

  /**
   * Run a command and return its reply. A refusal is also shown to the user.
   * @param {string} command
   * @param {Args} [args]
   */
  async send(command, args) {
    const reply = await table.send(command, args);
    if (!reply.ok) notify("warn", reply.error.message);
    return reply;
  },

  /**
   * Run a command, first asking in a form for the arguments that `args` lacks.
   * @param {string} command
   * @param {Args} [args]
   */
  async ask(command, args = {}) {
    await prepareRenderers();
    rendererFor(args.who).run(command, args);
  },

  /**
   * Open the panel, for everyone or for one combatant.
   * @param {string} [who]
   */
  async open(who) {
    await openPanel(who);
  },
};
