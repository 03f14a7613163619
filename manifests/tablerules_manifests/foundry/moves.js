/** What the tracker's buttons ask of the companion. */

import { shownRound } from "./order.js";
import { ID, notify } from "./settings.js";

/** @import { Client } from "../shared/client.js" */
/** @import { Reply, View } from "../shared/protocol.js" */
/** @import { Roster } from "./roster.js" */

/** @type {Reply} */
export const DONE = { ok: true, rev: 0, result: {} };
const MOST_STEPS = 2000;

/**
 * Send a command for as long as the view calls for it. A view always comes before its reply.
 * @param {Client} client
 * @param {string} command
 * @param {(view: View) => unknown} wanted
 */
async function repeat(client, command, wanted) {
  let reply = DONE;
  for (let step = 0; step < MOST_STEPS && reply.ok && client.view && wanted(client.view); step++) {
    reply = await client.send(command);
  }
  return reply;
}

/**
 * @param {Client} client
 * @param {Roster} roster
 * @param {Combat.Implementation} combat
 */
export async function start(client, roster, combat) {
  if (client.view?.phase !== "idle") await client.send("end");
  roster.forget();
  await roster.sync(combat, true);
  const holdsRanks = combat.started && combat.getFlag(ID, "progress");
  if (!holdsRanks && client.view?.ruleset.rules.includes("rolled-initiative")) {
    for (const [who, { row }] of roster.members) {
      const total = Math.floor(row?.initiative ?? NaN);
      if (Number.isFinite(total)) await client.send("rolled-initiative.set", { who, total });
    }
  }
  const reply = await client.send("start");
  const guests = client.view?.combatants.filter(
    (who) => !roster.members.has(who.id) && !who.defeated,
  );
  if (reply.ok && guests?.length) {
    const names = guests.map(({ name }) => name).join(", ");
    notify("info", `Also in this fight, from the companion's own list: ${names}.`);
  }
  return reply;
}

/** @param {Client} client */
export function nextRound(client) {
  const round = client.view?.round;
  return repeat(client, "next", (view) => view.round === round);
}

/**
 * Undo until the turn is another, so that whatever was done during this one is taken back too.
 * @param {Client} client
 */
export function previousTurn(client) {
  const moment = (/** @type {View | null} */ view) =>
    `${view?.round} ${view?.phase} ${view?.turn?.at}`;
  const now = moment(client.view);
  return repeat(client, "undo", (view) => view.phase !== "idle" && moment(view) === now);
}

/** @param {Client} client */
export function previousRound(client) {
  const round = client.view?.round;
  return repeat(client, "undo", (view) => view.phase !== "idle" && view.round === round);
}

/**
 * Bring the companion up to where Foundry went without it.
 * @param {Client} client
 * @param {(id: string) => string | null | undefined} rowOf
 * @param {{round: number, passed: string[], pointer: string}} reached
 */
export async function catchUp(client, rowOf, { round, passed, pointer }) {
  const rows = (/** @type {View} */ { turn }) =>
    turn?.actors.flatMap((id) => rowOf(id) ?? []) ?? [];
  await repeat(client, "next", (view) => {
    const behind = round - shownRound(view.round);
    return (
      view.turn && (behind > 0 || (behind === 0 && rows(view).every((row) => passed.includes(row))))
    );
  });
  await repeat(
    client,
    "begin",
    (view) => view.phase === "announced" && rows(view).includes(pointer),
  );
}
