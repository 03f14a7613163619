/** What the QR code opens: pick your character. */

import { h } from "../../shared/dom.js";
import { claimedWith, takeSeat } from "../parts/claims.js";
import { token } from "../parts/marks.js";

/** @import { Combatant } from "../../shared/protocol.js" */
/** @import { Table } from "../table.js" */

/** @param {Table} table */
export function open(table) {
  const guestToken = table.client.token;
  const earlier = claimedWith(guestToken);
  if (earlier) takeSeat(guestToken, earlier);

  /** @param {Combatant} who */
  function choice(who) {
    const free = table.view.unclaimed?.includes(who.id);
    const onclick = async (/** @type {Event} */ event) => {
      const reply = await table.renderer.send("claim", { who: who.id }, event.currentTarget);
      if (reply.ok) takeSeat(guestToken, reply.result.token);
    };
    return h(
      "button.tr-button.character",
      { key: who.id, onclick, disabled: !free },
      h("span", { "aria-hidden": true }, token(who)),
      h("span.name", null, who.name),
      !free && h("span.tag", null, "taken"),
    );
  }

  return () => {
    const characters = table.view.combatants.filter((who) => who.pc);
    const advice = table.view.unclaimed?.length
      ? "Pick your character. This phone will remember."
      : "No character is free. The GM can add yours, or free one.";
    return h(
      "main.notice",
      null,
      h("p.eyebrow", null, table.view.ruleset.name),
      h("h1", null, "Who are you?"),
      h("p", null, advice),
      h("div.characters", null, characters.map(choice)),
    );
  };
}
