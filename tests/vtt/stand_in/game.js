// One browser's Foundry: `game`, `ui`, and loading the installed module as its manifest says.

import { Collection, element, Hooks, server, utils } from "./basics.js";
import { damageFormulas, Roll, terms } from "./dice.js";
import { Actor, applyChange, ChatMessage, Combat, Macro } from "./documents.js";
import { playPf1 } from "./pf1.js";
import { tracker } from "./tracker.js";

class ApplicationV2 {
  rendered = false;

  async render({ force } = {}) {
    if (!this.rendered && !force) return this;
    const { id, position } = this.constructor.DEFAULT_OPTIONS;
    this.element ??= element("div", {
      id,
      className: "application",
      innerHTML: "<section class='window-content'>",
    });
    Object.assign(this.element.style, {
      width: `${position.width}px`,
      height: `${position.height}px`,
    });
    this._replaceHTML(await this._renderHTML({}, {}), this.element.firstChild, {});
    if (!this.rendered) document.body.append(this.element);
    this.rendered = true;
    return this;
  }
}

const notify = (className) => (innerHTML) =>
  document.getElementById("notifications").append(element("li", { className, innerHTML }));

function makeSettings(world) {
  const known = new Map();
  server.handlers.setting = ({ key, value }) => {
    world[key] = value;
    known.get(key)?.onChange?.(value);
  };
  return {
    register: (module, key, config) => known.set(`${module}.${key}`, config),
    get(module, name) {
      const key = `${module}.${name}`;
      const stored =
        known.get(key).scope === "client" ? JSON.parse(localStorage.getItem(key)) : world[key];
      return stored ?? known.get(key).default;
    },
    async set(module, name, value) {
      const key = `${module}.${name}`;
      if (known.get(key).scope !== "client") return server.change({ type: "Setting", key, value });
      localStorage.setItem(key, JSON.stringify(value));
      known.get(key).onChange?.(value);
    },
  };
}

function makeUser(source, selfId) {
  return {
    ...source,
    isSelf: source.id === selfId,
    get isActiveGM() {
      return this === game.users.activeGM;
    },
    get character() {
      return game.actors.get(source.character) ?? null;
    },
  };
}

function collect(sources, make) {
  return new Collection(sources.map(make).map((each) => [each.id, each]));
}

server.handlers.world = async ({ world, user: selfId, manifest }) => {
  const channels = new Map();
  window.game = {
    world: { id: "test-world" },
    system: { id: world.system },
    time: { worldTime: 0 },
    modules: collect(manifest ? [manifest] : [], ({ id }) => ({ id, active: true })),
    settings: makeSettings(world.settings),
    users: collect(world.users, (source) => makeUser(source, selfId)),
    messages: new Collection(),
    macros: collect(world.Macro, (source) => new Macro(source)),
    actors: collect(world.Actor, (source) => new Actor(source)),
    combats: collect(world.Combat, (source) => new Combat(source)),
    socket: {
      on: (event, listener) => channels.set(event, listener),
      emit: (event, data, { recipients } = {}) =>
        server.send({ kind: "emit", event, data, recipients }),
    },
    get user() {
      return this.users.get(selfId);
    },
    get combat() {
      return this.combats.active ?? null;
    },
  };
  Object.defineProperty(game.users, "activeGM", {
    get: () => game.users.find((u) => u.isGM && u.active) ?? null,
  });
  Object.defineProperty(game.combats, "active", { get: () => [...game.combats].at(-1) });
  Object.assign(server.handlers, {
    change: applyChange,
    emit: ({ event, data, user }) => channels.get(event)?.(data, user),
    presence({ user, active }) {
      game.users.get(user).active = active;
      Hooks.callAll("userConnected", game.users.get(user), active);
    },
  });
  Hooks.on("createChatMessage", (message) =>
    document.getElementById("chat").append(message.element),
  );

  if (world.system === "pf1") playPf1();

  const folder = `/modules/${manifest?.id}/`;
  for (const href of manifest?.styles ?? [])
    document.head.append(element("link", { rel: "stylesheet", href: folder + href }));
  for (const script of manifest?.esmodules ?? []) await import(folder + script);
  Hooks.callAll("init");
  ui.combat = tracker;
  tracker.render();
  Hooks.callAll("ready");
  game.ready = true;
};

Object.assign(window, {
  Actor,
  ChatMessage,
  Combat,
  Hooks,
  Macro,
  Roll,
  CONST: { TOKEN_DISPOSITIONS: { FRIENDLY: 1 }, DOCUMENT_OWNERSHIP_LEVELS: { OBSERVER: 2 } },
  foundry: {
    utils,
    dice: { terms },
    applications: { api: { ApplicationV2, DialogV2: { confirm: async () => true } } },
  },
  ui: {
    combat: { render() {} },
    notifications: { info: notify("info"), warn: notify("warn"), error: notify("error") },
  },
  // Not Foundry's: these are for the tests to look at.
  server,
  damageFormulas,
  turnLog: [],
});
server.join();
