/** The module's settings. Every player can read the world's, so the link is the browser's own. */

export const ID = "tablerules";

/** These systems make their own order and replace the tracker's workings. */
const OWN_TRACKERS = ["swade", "hero6efoundryvttv2"];

/** @param {{onLink: () => void, onChange: () => void}} listeners */
export function registerSettings({ onLink, onChange }) {
  const { settings } = game;
  const hidden = /** @type {const} */ ({ config: false, type: String, default: "" });
  const shown = /** @type {const} */ ({ scope: "world", config: true, onChange });
  // A browser's settings are shared by all the worlds on one server.
  settings.register(ID, "links", { ...hidden, scope: "client", onChange: onLink });
  settings.register(ID, "combat", { ...hidden, scope: "world" });
  settings.register(ID, "chat", {
    ...shown,
    name: "Chat",
    hint: "Which of the companion's public log lines are posted.",
    type: String,
    choices: { events: "All but whose turn it is", all: "All", none: "None" },
    default: "events",
  });
  settings.register(ID, "groupCopies", {
    ...shown,
    name: "Copies of an actor act together",
    hint: "Unlinked tokens of one actor take one place in the order.",
    type: Boolean,
    default: false,
  });
  settings.register(ID, "statPaths", {
    ...shown,
    name: "Stat paths",
    hint: "Where an actor keeps a stat, such as: initiative_mod = system.init.total, speed = system.pace",
    type: String,
    default: "",
  });
}

/** @returns {Record<string, string>} */
function links() {
  return JSON.parse(game.settings.get(ID, "links") || "{}");
}

export function savedLink() {
  return links()[game.world.id] ?? "";
}

/** @param {string} link */
export function saveLink(link) {
  return game.settings.set(ID, "links", JSON.stringify({ ...links(), [game.world.id]: link }));
}

export function mayDriveTracker() {
  return !OWN_TRACKERS.includes(game.system.id);
}

/**
 * Notifications are HTML, and the companion's messages hold people's names.
 * @param {"info" | "warn" | "error"} level
 * @param {string} text
 */
export function notify(level, text) {
  ui.notifications[level](foundry.utils.escapeHTML(text.replaceAll("`", "")));
}
