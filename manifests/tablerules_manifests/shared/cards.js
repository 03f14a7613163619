/** The faces of cards. */

import { h } from "./dom.js";

/** @import { Content } from "./dom.js" */
/** @import { Card } from "./protocol.js" */

/** @type {Record<string, [sign: string, name: string]>} */
const SUITS = { S: ["♠", "spades"], H: ["♥", "hearts"], D: ["♦", "diamonds"], C: ["♣", "clubs"] };
/** @type {Record<string, string>} */
const RANKS = { A: "Ace", J: "Jack", Q: "Queen", K: "King" };
// Without this, phones draw the suits as emoji.
const AS_TEXT = "\uFE0E";

/**
 * Return the code of the playing card that a slot's label names, such as `KC` for `K♣`.
 * @param {string} label
 */
export function cardNamed(label) {
  const joker = /^(red|black) joker$/i.exec(label);
  if (joker) return `joker-${joker[1].toLowerCase()}`;
  const [, rank, sign] = /^(10|[2-9AJQK])([♠♥♦♣])$/.exec(label) ?? [];
  const suit = Object.keys(SUITS).find((letter) => SUITS[letter][0] === sign);
  return suit ? rank + suit : null;
}

/**
 * Draw a card. Its size follows the font size.
 * @param {Card} card
 * @param {Content} [footer] Shown at the foot of a card that has text.
 */
export function cardFace(card, footer) {
  if (typeof card !== "string") {
    return h(
      "div.tr-text-card",
      { key: card.id, role: "group", "aria-label": card.title },
      h("strong.tr-card-title", null, card.title),
      h("span.tr-card-when", null, card.when),
      h("span.tr-card-text", null, card.text),
      footer,
    );
  }
  const [, rank, suit] = /^(10|[2-9AJQK])([SHDC])$/.exec(card) ?? [];
  if (suit) {
    const [sign, name] = SUITS[suit];
    return face(card, `${RANKS[rank] ?? rank} of ${name}`, "HD".includes(suit), rank, sign);
  }
  const [, colour] = /^joker-(red|black)$/.exec(card) ?? [];
  if (colour) return face(card, `${colour} joker`, colour === "red", "JKR", "★");
  return h("span.tr-card.tr-card-named", { key: card }, card);
}

/**
 * @param {string} key
 * @param {string} name
 * @param {boolean} red
 * @param {string} rank
 * @param {string} sign
 */
function face(key, name, red, rank, sign) {
  return h("span.tr-card", {
    key,
    class: red && "tr-card-red",
    role: "img",
    "aria-label": name,
    "data-rank": rank,
    "data-suit": sign + AS_TEXT,
  });
}

/**
 * Draw a pile that is still to be turned over.
 * @param {number} size
 */
export function deck(size) {
  return h("span.tr-deck", { "data-size": Math.min(size, 3) }, h("b", null, size));
}
