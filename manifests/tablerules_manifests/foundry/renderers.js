/** A renderer for each of the user's seats, since each seat has its own view and commands. */

import { Renderer } from "../shared/widgets.js";
import { table } from "./table.js";

/** @type {Map<string, Renderer>} */
const renderers = new Map();

/** Give every seat's renderer its newest view and schemas. */
export async function prepareRenderers() {
  for (const seat of renderers.keys()) if (!table.views.has(seat)) renderers.delete(seat);
  if (!table.online) return;
  for (const seat of table.views.keys()) rendererFor(seat).schemas = await table.schemas(seat);
}

/**
 * The renderer for a combatant's own seat if the user has it, and else for the user's first.
 * @param {string} [who]
 */
export function rendererFor(who = "") {
  const seat = table.views.has(who) ? who : table.seat;
  const renderer =
    renderers.get(seat) ?? new Renderer((name, args) => table.send(name, args, seat));
  renderers.set(seat, renderer);
  renderer.view = table.views.get(seat) ?? null;
  return renderer;
}
