/** Messages between browsers, over Foundry's socket. Its server says who sent each one. */

import { ID } from "./settings.js";

/** @import { Args } from "../shared/protocol.js" */

const EVENT = `module.${ID}`;
const THIS_TAB = foundry.utils.randomID();

/**
 * @param {Args} message
 * @param {string} [userId] Foundry's server sends it only to this user's tabs. By default, to all.
 */
export function post(message, userId) {
  const options = userId ? { recipients: [userId] } : {};
  game.socket.emit(EVENT, { ...message, tab: THIS_TAB }, options);
}

/** @param {(message: Args, sender: User.Implementation) => void} listener */
export function listen(listener) {
  game.socket.on(EVENT, (/** @type {Args} */ message, /** @type {string} */ senderId) => {
    const sender = game.users.get(senderId);
    if (sender && message?.type && message.tab !== THIS_TAB) listener(message, sender);
  });
}

/**
 * @param {string} code
 * @param {string} message
 * @returns {import("../shared/protocol.js").Reply}
 */
export function refusal(code, message) {
  return { ok: false, error: { code, message } };
}
