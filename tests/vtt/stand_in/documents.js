// Foundry's documents, with the ways in which a Combat surprises whoever drives it from outside.

import { Collection, Hooks, merge, server, utils } from "./basics.js";

/** Run the cancellable hooks here, then ask the server, which tells every browser. */
async function change(type, action, parent, items, options = {}) {
  const hook = `pre${action[0].toUpperCase()}${action.slice(1)}${type}`;
  const allowed = items.filter((item) => {
    const document =
      action === "create" ? new TYPES[type](item, parent) : home(type, parent).get(item._id);
    return Hooks.call(
      hook,
      document,
      ...(action === "delete" ? [] : [item]),
      options,
      game.user.id,
    );
  });
  if (allowed.length)
    await server.change({ type, action, parent: parent?.id, items: allowed, options });
}

function home(type, parent) {
  if (parent) return type === "Combatant" ? parent.combatants : parent.groups;
  return {
    Combat: game.combats,
    Actor: game.actors,
    Macro: game.macros,
    ChatMessage: game.messages,
  }[type];
}

export function applyChange({ type, action, parent: parentId, items, options, user }) {
  const parent = game.combats.get(parentId);
  const collection = home(type, parent);
  const documents = items.map((item) => {
    if (action === "create") collection.set(item._id, new TYPES[type](item, parent));
    const document = collection.get(item._id);
    if (action === "update") document.updateSource(item);
    if (action === "delete") collection.delete(item._id);
    return document;
  });
  documents.forEach((document, index) => {
    if (type === "Combat" && action === "update") document.moved(items[index], options);
    Hooks.callAll(
      action + type,
      document,
      ...(action === "update" ? [items[index]] : []),
      options,
      user,
    );
  });
  if (type === "Combatant") parent.rowsChanged(options);
  if (type.startsWith("Combat")) ui.combat.render();
}

class Document {
  constructor(source, parent) {
    Object.assign(this, { _source: {}, id: source._id, parent });
    Document.prototype.updateSource.call(this, source);
  }

  updateSource(changes) {
    merge(this._source, changes);
    for (const key in this._source) {
      if (!(key in this.constructor.prototype)) this[key] = this._source[key];
    }
  }

  static async create(data, options) {
    // biome-ignore lint/complexity/noThisInStatic: the subclass is what is wanted
    const type = this.name;
    const _id = data._id ?? utils.randomID();
    await change(type, "create", null, [{ ...data, _id }], options);
    return home(type).get(_id);
  }

  update = (data, options) =>
    change(this.constructor.name, "update", this.parent, [{ ...data, _id: this.id }], options);
  delete = (options) =>
    change(this.constructor.name, "delete", this.parent, [{ _id: this.id }], options);
  getFlag = (scope, key) => this._source.flags?.[scope]?.[key];
  setFlag = (scope, key, value) => this.update({ flags: { [scope]: { [key]: value } } });
}

export class Actor extends Document {
  get uuid() {
    return `Actor.${this.id}`;
  }
  get hasPlayerOwner() {
    return this.owners.length > 0;
  }
  testUserPermission = (user) => user.isGM || this.owners.includes(user.id);
}

class CombatantGroup extends Document {}

class Combatant extends Document {
  get actor() {
    return game.actors.get(this.actorId) ?? null;
  }
  get token() {
    return this.actor && { actorLink: this.actor.linked, disposition: -1, baseActor: this.actor };
  }
  get group() {
    return this.parent.groups.get(this._source.group) ?? null;
  }
  get initiative() {
    return this.group?.initiative ?? this._source.initiative ?? null;
  }
  get isDefeated() {
    return Boolean(this.defeated || this.actor?.dead);
  }
}

export class Combat extends Document {
  #rows = new Collection();
  #groups = new Collection();
  settings = { skipDefeated: false };

  constructor(source) {
    super({ round: 0, turn: null, ...source });
    for (const group of source.groups ?? [])
      this.#groups.set(group._id, new CombatantGroup(group, this));
    for (const row of source.combatants ?? []) this.#rows.set(row._id, new Combatant(row, this));
    this.setupTurns();
  }

  get combatants() {
    return this.#rows;
  }
  get groups() {
    return this.#groups;
  }
  get started() {
    return this.round > 0;
  }
  get combatant() {
    return this.turns[this.turn];
  }

  updateSource({ combatants = [], ...changes }) {
    for (const row of combatants) this.#rows.get(row._id).updateSource(row);
    super.updateSource(changes);
  }

  createEmbeddedDocuments = (type, items, options) =>
    change(
      type,
      "create",
      this,
      items.map((item) => ({ _id: utils.randomID(), ...item })),
      options,
    );
  updateEmbeddedDocuments = (type, items, options) => change(type, "update", this, items, options);

  getTimeDelta = (fromRound, _fromTurn, toRound) =>
    6 * (Math.max(toRound, 1) - Math.max(fromRound, 1));

  async startCombat() {
    const data = { round: 1, turn: 0 };
    Hooks.callAll("combatStart", this, data);
    await this.update(data);
  }

  nextTurn() {
    const skipped = (row) => this.settings.skipDefeated && row.isDefeated;
    const turn = this.turns.findIndex((row, index) => index > (this.turn ?? -1) && !skipped(row));
    return this.started && turn >= 0 ? this.#go(this.round, turn, 1) : this.nextRound();
  }

  previousTurn() {
    if (this.turn === 0) return this.previousRound();
    return this.#go(this.round, (this.turn ?? this.turns.length) - 1, -1);
  }

  nextRound = () => this.#go(this.round + 1, this.turn === null ? null : 0, 1);
  previousRound = () =>
    this.#go(this.round - 1, this.round === 1 ? null : this.turns.length - 1, -1);

  #go(round, turn, direction) {
    const delta = this.getTimeDelta(this.round, this.turn, round, turn);
    const [data, options] = [
      { round, turn },
      { direction, worldTime: { delta } },
    ];
    Hooks.callAll(round === this.round ? "combatTurn" : "combatRound", this, data, options);
    return this.update(data, options);
  }

  setupTurns() {
    const rank = (row) => row.initiative ?? -1e9;
    this.turns = [...this.#rows].sort((a, b) => rank(b) - rank(a) || (a.id > b.id ? 1 : -1));
    // A pointer past the end wraps, in this browser only.
    if (this.turn !== null && this.turn >= this.turns.length)
      [this.turn, this.round] = [0, this.round + 1];
    this.#notePosition();
  }

  moved(changed, options) {
    const before = this.current;
    if ("combatants" in changed) this.setupTurns();
    else this.#notePosition();
    game.time.worldTime += options.worldTime?.delta ?? 0;
    this.#runEvents(before, options);
  }

  rowsChanged(options) {
    const before = this.current;
    super.updateSource(options.combatTurn === undefined ? {} : { turn: options.combatTurn });
    this.setupTurns();
    this.#runEvents(before, options);
  }

  #notePosition() {
    this.current = { round: this.round, turn: this.turn, combatantId: this.combatant?.id ?? null };
  }

  /** Going forward visits every index on the way, in the order as it is now. Going back, none. */
  #runEvents(before, { turnEvents }) {
    const now = this.current;
    if (turnEvents === false || !this.started || !game.user.isActiveGM) return;
    const last = this.turns.length - 1;
    const visits = [];
    const visit = (from, to) => {
      for (let index = from; index <= to; index++) visits.push(index);
    };
    if (now.round > before.round) {
      if (before.round > 0) visit(before.turn + 1, last);
      for (let round = before.round + 1; round < now.round; round++) visit(0, last);
      visit(0, now.turn ?? 0);
    } else if (now.round === before.round && before.turn < now.turn) {
      visit(before.turn + 1, now.turn);
    }
    const replaced =
      now.round === before.round &&
      now.turn === before.turn &&
      now.combatantId !== before.combatantId;
    let open = this.#rows.get(before.combatantId);
    for (const index of replaced ? [now.turn] : visits) {
      if (open) turnLog.push(`end ${open.name}`);
      if (index === 0 && !replaced) turnLog.push("round");
      open = this.turns[index];
      if (open) turnLog.push(`start ${open.name}`);
    }
  }
}

export class ChatMessage extends Document {
  constructor(source) {
    super(source);
    const line = document.createElement("li");
    line.innerHTML = source.content;
    line.innerHTML = line.innerHTML.replace(/\[\[.*?\]\]|@\w+\[.*?\]/g, "<a class='enriched'></a>");
    this.element = line;
  }
}

export class Macro extends Document {
  execute({ actor = game.user.character, token, ...scope } = {}) {
    const AsyncFunction = (async () => {}).constructor;
    const names = ["speaker", "actor", "token", "character", "scope", ...Object.keys(scope)];
    const run = new AsyncFunction(...names, `{${this.command}\n}`);
    return run.call(this, {}, actor, token, game.user.character, scope, ...Object.values(scope));
  }
}

export const TYPES = { Actor, ChatMessage, Combat, Combatant, CombatantGroup, Macro };
