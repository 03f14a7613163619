/** Wires the module's parts to Foundry. */

import { api } from "./api.js";
import { Bridge } from "./bridge.js";
import { takeOverButtons } from "./buttons.js";
import { listen } from "./channel.js";
import { followCriticalRule } from "./criticals.js";
import { redrawPanel } from "./panel.js";
import { prepareRenderers } from "./renderers.js";
import { ID, registerSettings, savedLink } from "./settings.js";
import { decorateTrackers, redrawTrackers } from "./sidebar.js";
import { table } from "./table.js";

/** Whatever can change who is fighting, their stats or their owners. */
const WATCHED = /** @type {const} */ ([
  "Combat",
  "Combatant",
  "CombatantGroup",
  "Scene",
  "Actor",
  "Item",
  "ActiveEffect",
  "Token",
  "User",
]);

let bridgedLink = "";
/** @type {string | null | undefined} */
let activeGM;
let redrawIsDue = false;

Hooks.once("init", () => {
  registerSettings({ onLink: chooseBridge, onChange: sync });
  game.modules.get(ID).api = api;
  decorateTrackers();
  takeOverButtons();
  followCriticalRule();
});

Hooks.once("ready", () => {
  listen((message, sender) => {
    if (sender.isGM && !table.bridge?.leads) table.receive(message);
    table.bridge?.receive(message, sender);
  });
  for (const name of WATCHED) {
    for (const verb of /** @type {const} */ (["create", "update", "delete"]))
      Hooks.on(`${verb}${name}`, sync);
  }
  Hooks.on("tablerules.changed", redraw);
  Hooks.on("userConnected", chooseBridge);
  game.socket.on("connect", () => table.greet());
  chooseBridge();
});

function sync() {
  table.bridge?.sync();
}

function chooseBridge() {
  const gm = game.users.activeGM;
  const link = gm?.isSelf ? savedLink() : "";
  if (link !== bridgedLink) {
    bridgedLink = link;
    table.bridge?.close();
    table.bridge = link ? new Bridge(link) : null;
  }
  if (gm?.id !== activeGM) {
    activeGM = gm?.id;
    table.receive({ type: "down" });
  }
  sync();
}

async function redraw() {
  if (redrawIsDue) return;
  redrawIsDue = true;
  await prepareRenderers();
  redrawIsDue = false;
  redrawTrackers();
  redrawPanel();
}
