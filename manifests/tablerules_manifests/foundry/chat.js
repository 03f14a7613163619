/** Posting the public log to chat. */

import { ID } from "./settings.js";

/** @import { Client } from "../shared/client.js" */
/** @import { Entry } from "../shared/protocol.js" */

const LINES_IN_A_VIEW = 10;
/** Foundry's tracker is where these come from. */
const ROSTER_KINDS = ["joined", "left", "defeated", "revived"];
const TURN_KINDS = ["turn-started", "turn-resumed", "slot-started", "announced"];

export class Chat {
  #client;
  /** @type {number | null} The newest entry that has been dealt with. */
  #newest = null;

  /** @param {Client} client */
  constructor(client) {
    this.#client = client;
  }

  /** Pass over the log so far: it is history, or another tab has posted it. */
  skip() {
    this.#newest = this.#client.view?.log.at(-1)?.n ?? this.#newest ?? 0;
  }

  async post() {
    const entries = await this.#unread();
    this.#newest = entries.at(-1)?.n ?? this.#newest;
    const wanted = game.settings.get(ID, "chat");
    const quiet = wanted === "all" ? ROSTER_KINDS : [...ROSTER_KINDS, ...TURN_KINDS];
    const lines = entries.flatMap((entry) =>
      quiet.includes(entry.kind) ? [] : (entry.public ?? []),
    );
    if (wanted === "none" || !lines.length) return;
    const content = lines.map((line) => `<p>${inert(line)}</p>`).join("");
    await ChatMessage.create({ content, speaker: { alias: "tablerules" } });
  }

  /** @returns {Promise<Entry[]>} */
  async #unread() {
    if (this.#newest === null) this.skip();
    const after = this.#newest ?? 0;
    const entries = this.#client.view?.log.filter(({ n }) => n > after) ?? [];
    if (entries.length < LINES_IN_A_VIEW) return entries;
    /** @type {Entry[]} */
    const all = [];
    for (let more = true; more; ) {
      const page = await this.#client.json(`api/v1/log?after=${all.at(-1)?.n ?? after}`);
      all.push(...page.entries);
      more = page.more;
    }
    return all;
  }
}

/**
 * Foundry also makes rolls of `[[1d6]]` and links of `@UUID[...]`, after decoding entities. A word
 * joiner before each bracket keeps them as text.
 * @param {string} text
 */
function inert(text) {
  return foundry.utils.escapeHTML(text).replaceAll("[", "\u2060[");
}
