/**
 * Keeping the companion's combatants the same as Foundry's.
 *
 * Only what has changed in Foundry since it was last sent is sent again. So an edit or an undo at
 * the companion stands, and nothing echoes.
 */

import { ID, notify } from "./settings.js";
import { statReader } from "./stats.js";

/** @import { Client } from "../shared/client.js" */
/** @import { Args, Combatant as Who } from "../shared/protocol.js" */
/** @typedef {{entry: Args, row?: Combatant.Implementation, actor?: Actor.Implementation | null}} Member */

const CHARACTER = "foundry:Actor.";
const ROW = "foundry:Combatant.";
const NEVER_CHARACTERS = ["npc", "familiar", "vehicle", "hazard", "group"];
const LONGEST_NAME = 100;

export class Roster {
  /** @type {Map<string, Member>} By the companion's id. */
  members = new Map();

  #client;
  /** @type {Map<string, Args>} What Foundry last said, by `ref`. */
  #sent = new Map();
  /** Whether to add and remove even those whom the companion was told of before. */
  #recount = true;

  /** @param {Client} client */
  constructor(client) {
    this.#client = client;
  }

  /** At the next `sync`, send again whatever has been lost, bar what the companion overrides now. */
  forget() {
    this.#recount = true;
    for (const who of this.#atTable) {
      const sent = this.#sent.get(who.ref ?? "");
      if (sent) this.#sent.set(who.ref ?? "", changesTo(who, sent, {}) ?? {});
    }
  }

  /**
   * @param {Combat.Implementation | undefined} combat
   * @param {boolean} fighting Whether characters who are not in `combat` must sit out.
   */
  async sync(combat, fighting) {
    const wanted = describe(combat, this.#atTable, fighting);
    await this.#push(wanted);
    this.#recount = false;
    this.#sent = new Map([...wanted].map(([ref, { entry }]) => [ref, entry]));
    this.members = new Map();
    for (const who of this.#atTable) {
      const member = wanted.get(who.ref ?? "");
      if (member) this.members.set(who.id, member);
    }
    if (combat) await this.#pull(combat);
  }

  get #atTable() {
    return this.#client.view?.combatants ?? [];
  }

  /** @param {Map<string, Member>} wanted */
  async #push(wanted) {
    const byRef = new Map(this.#atTable.map((who) => [who.ref, who]));
    const others = this.#atTable.filter((who) => !wanted.has(who.ref ?? ""));
    const arrivals = [];
    for (const [ref, { entry }] of wanted) {
      const before = this.#sent.get(ref);
      const who = byRef.get(ref) ?? takeNamesake(others, entry);
      const changes = who && changesTo(who, entry, before);
      if (changes) await this.#send("edit", { who: who.id, ...changes }, entry.name);
      else if (!who && (this.#recount || !before)) arrivals.push(entry);
    }
    await this.#add(arrivals);
    const gone = others.filter(
      ({ ref }) => ref?.startsWith(ROW) && (this.#recount || this.#sent.has(ref)),
    );
    if (gone.length) await this.#send("remove", { who: gone.map(({ id }) => id) }, gone[0].name);
  }

  /** @param {Args[]} entries */
  async #add(entries) {
    // `add-many` would take a character for another of the same name.
    const combatants = entries.filter(({ pc }) => !pc);
    const added = combatants.length && (await this.#client.send("add-many", { combatants })).ok;
    for (const entry of entries) if (entry.pc || !added) await this.#send("add", entry, entry.name);
  }

  /**
   * A stat that the companion refuses must not keep its owner out of the fight.
   * @param {string} command
   * @param {Args} args
   * @param {string} name
   */
  async #send(command, args, name) {
    const reply = await this.#client.send(command, args);
    if (reply.ok) return;
    const { code, message } = reply.error;
    if (code === "offline" || code === "unauthorized") throw new Error(message);
    notify("warn", `tablerules: ${name}: ${message}`);
    const { stats, ...rest } = args;
    if (stats && code === "malformed") await this.#send(command, rest, name);
  }

  /**
   * Carry back what the companion's rules or pages have changed.
   * @param {Combat.Implementation} combat
   */
  async #pull(combat) {
    const updates = [];
    for (const { id, hidden, defeated } of this.#atTable) {
      const { row, entry } = this.members.get(id) ?? {};
      if (!row || !entry || !combat.combatants.has(row.id ?? "")) continue;
      /** @type {{hidden?: boolean, defeated?: boolean}} */
      const update = {};
      if (hidden !== entry.hidden && hidden !== row.hidden) update.hidden = hidden;
      if (defeated !== entry.defeated && defeated !== row.defeated) update.defeated = defeated;
      if (Object.keys(update).length) updates.push({ _id: row.id, ...update });
    }
    if (updates.length) await combat.updateEmbeddedDocuments("Combatant", updates);
  }
}

/**
 * Return, by `ref`, everyone whom the companion should know. A character is known by their actor,
 * and so stays at the table between fights; anyone else is known by their row.
 * @param {Combat.Implementation | undefined} combat
 * @param {Who[]} atTable
 * @param {boolean} fighting
 */
function describe(combat, atTable, fighting) {
  const statsOf = statReader();
  const groups = combat ? groupNames(combat) : new Map();
  /** @type {Map<string, Member>} */
  const wanted = new Map();
  for (const row of combat?.combatants ?? []) {
    const { actor, token } = row;
    const pc =
      isCharacter(actor) && (token?.actorLink ?? true) && !wanted.has(CHARACTER + actor?.id);
    const ref = pc ? CHARACTER + actor?.id : ROW + row.id;
    const friendly =
      actor?.hasPlayerOwner || token?.disposition === CONST.TOKEN_DISPOSITIONS.FRIENDLY;
    const entry = {
      ref,
      pc,
      name: tidy(row.name),
      side: pc || friendly ? "party" : "foes",
      group: groups.get(row.id) ?? null,
      alias: isNameless(row) ? "Unknown creature" : null,
      hidden: row.hidden,
      defeated: row.isDefeated,
      stats: actor ? statsOf(actor) : {},
    };
    wanted.set(ref, { entry, row, actor });
  }
  const known = atTable.flatMap(({ ref }) => (ref?.startsWith(CHARACTER) ? [ref] : []));
  const assigned = game.users.filter((user) => !user.isGM && isCharacter(user.character));
  for (const ref of [...known, ...assigned.map((user) => CHARACTER + user.character?.id)]) {
    if (wanted.has(ref)) continue;
    const actor = game.actors.get(ref.slice(CHARACTER.length));
    const sheet = actor && { name: tidy(actor.name), stats: statsOf(actor) };
    const absent = { group: null, hidden: false, defeated: fighting };
    const entry = { ref, pc: true, side: "party", ...absent, ...sheet };
    wanted.set(ref, { entry, actor });
  }
  return wanted;
}

/**
 * pf2e has a setting that keeps a row's name from players.
 * @param {Combatant.Implementation} row
 */
function isNameless(row) {
  const { getProperty } = foundry.utils;
  const keepsNames = getProperty(game, "pf2e.settings.tokens.nameVisibility");
  return keepsNames && !getProperty(row, "playersCanSeeName");
}

/** @param {Actor.Implementation | null | undefined} actor */
function isCharacter(actor) {
  if (!actor) return false;
  const type = String(actor.type);
  return type === "character" || (actor.hasPlayerOwner && !NEVER_CHARACTERS.includes(type));
}

/**
 * Return the name of each grouped row's group. The companion tells groups apart by name.
 * @param {Combat.Implementation} combat
 */
function groupNames(combat) {
  const copiesTogether = game.settings.get(ID, "groupCopies");
  /** @type {Map<string, string>} */
  const named = new Map();
  const byRow = new Map();
  for (const row of combat.combatants) {
    const copy = copiesTogether && row.token?.actorLink === false && !row.actor?.hasPlayerOwner;
    const group =
      combat.groups.get(row._source.group ?? "") ?? (copy ? row.token?.baseActor : null);
    if (!group?.id) continue;
    if (!named.has(group.id)) {
      const name = tidy(group.name || "Group").slice(0, LONGEST_NAME - 5);
      named.set(group.id, [...named.values()].includes(name) ? `${name} ${named.size + 1}` : name);
    }
    byRow.set(row.id, named.get(group.id));
  }
  return byRow;
}

/** @param {string | null | undefined} name */
function tidy(name) {
  return [...(name ?? "").replace(/\s+/g, " ").trim()].slice(0, LONGEST_NAME).join("") || "Unnamed";
}

/**
 * A character from a party file is the same person as the actor of that name.
 * @param {Who[]} unmatched
 * @param {Args} entry
 */
function takeNamesake(unmatched, { pc, name }) {
  const index = unmatched.findIndex(
    (who) => who.pc && who.name.toLowerCase() === name?.toLowerCase(),
  );
  return pc && index >= 0 ? unmatched.splice(index, 1)[0] : undefined;
}

/**
 * Return what Foundry has changed and the companion does not yet know, or null.
 * @param {Args} known
 * @param {Args} now
 * @param {Args | undefined} before
 * @returns {Args | null}
 */
function changesTo(known, { stats, ...now }, before) {
  const differ = (/** @type {unknown} */ a, /** @type {unknown} */ b) =>
    JSON.stringify(a) !== JSON.stringify(b);
  const changes = Object.entries(now).filter(
    ([key, value]) => differ(value, known[key]) && differ(value, before ? before[key] : null),
  );
  const changedStats = stats && changesTo(known.stats, stats, before?.stats);
  if (changedStats) changes.push(["stats", changedStats]);
  return changes.length ? Object.fromEntries(changes) : null;
}
