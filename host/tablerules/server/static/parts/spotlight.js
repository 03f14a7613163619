/** Whose turn it is, and who is next. */

import { deck } from "../../shared/cards.js";
import { h } from "../../shared/dom.js";
import { caption, initials, mark, places } from "./marks.js";

/** @import { Table } from "../table.js" */

/**
 * @param {Table} table
 * @param {string} [title] Said in place of the name.
 */
export function spotlight(table, title) {
  const { phase, round, turn, prompts } = table.view;
  // An answer that the table waits for may change who is next.
  const next = (turn || !prompts.length) && table.upcoming[0];
  const waiting = prompts.length ? "A choice to make" : "Waiting…";
  const pile = table.drawPile;
  const cardsLeft = places(table.actorsOf({ actors: pile?.value ?? [] })).length;
  const picture =
    turn &&
    (pile
      ? h("span.tr-card.tr-card-named", { key: `${round} ${turn.slot}` }, initials(turn.name))
      : mark(turn, table.actorsOf(turn)[0]));
  const stage = [
    phase === "idle" ? "Between fights" : `Round ${round}`,
    phase === "announced" && "About to act",
    turn && caption(turn),
  ];
  return h(
    "div.spotlight",
    null,
    h(
      "div.spotlight-mark",
      null,
      pile &&
        h(
          "span.pile",
          { role: "img", "aria-label": `${pile.label}: ${cardsLeft}` },
          deck(cardsLeft),
        ),
      picture && h("span", { key: turn.slot }, picture),
    ),
    h(
      "div.spotlight-words",
      { "aria-live": "polite", "aria-atomic": true },
      h("p.eyebrow", null, stage.filter(Boolean).join(" · ")),
      h("h2.now", null, title ?? turn?.name ?? (phase === "idle" ? "Ready when you are" : waiting)),
      next &&
        h(
          "p.next",
          null,
          "Next: ",
          h("b", null, next.name),
          caption(next) && ` · ${caption(next)}`,
        ),
    ),
    phase === "announced" &&
      turn?.window != null &&
      h("div.fuse", { key: turn.at, style: `animation-duration: ${turn.window}s` }),
  );
}
