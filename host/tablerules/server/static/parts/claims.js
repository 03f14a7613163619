/** A phone remembers its character, so that scanning the same code again leads back to it. */

import { recall, remember } from "./remember.js";

/**
 * @param {string} guestToken
 * @param {string} playerToken
 */
export function takeSeat(guestToken, playerToken) {
  remember("claim", `${guestToken} ${playerToken}`);
  location.replace(`#${playerToken}`);
}

/** @param {string} guestToken */
export function claimedWith(guestToken) {
  const [guest, player] = recall("claim").split(" ");
  return guest === guestToken ? player : null;
}

/** @param {string} playerToken A token that has been revoked. */
export function forgetClaim(playerToken) {
  if (recall("claim").endsWith(` ${playerToken}`)) remember("claim", "");
}
