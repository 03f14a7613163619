/** The round's counts from left to right, with who acts on each and what is under way. */

import { h } from "../../shared/dom.js";
import { allegiance, initials } from "./marks.js";

/** @import { Slot } from "../../shared/protocol.js" */
/** @import { Table } from "../table.js" */

const MOST_COLUMNS = 40;
const MOST_PIPS = 3;
const MOST_BARS = 8;
// Other kinds of slot are the end of something that takes time.
const INSTANT_KINDS = ["turn", "attack"];

/** @param {Table} table */
export function timeline(table) {
  const { order, turn } = table.view;
  const slots = order.filter((slot) => slot.count !== null);
  const counts = axis(slots.map((slot) => Number(slot.count)));
  if (counts.length < 2) return null;
  const column = (/** @type {Slot} */ slot) => counts.indexOf(Number(slot.count)) + 1;
  const pending = slots.filter((slot) => !slot.done);
  const now = pending.length ? column(pending[0]) : counts.length + 1;

  const ticks = counts.map((count, index) => {
    const here = slots.filter((slot) => slot.count === count);
    const open = here.length > MOST_PIPS ? here.filter((slot) => !slot.done) : here;
    const shown = (open.length ? open : here).slice(0, MOST_PIPS);
    const pips = shown.map((slot) => {
      const props = {
        class: slot.done ? "done" : slot.slot === turn?.slot && "current",
        title: `${slot.name} ${slot.label}`,
        "data-side": allegiance(table.actorsOf(slot)[0]),
      };
      return h("span.pip", props, initials(slot.name));
    });
    const more = open.length > MOST_PIPS && h("small", null, `+${open.length - MOST_PIPS}`);
    const props = { key: count, class: index + 1 < now ? "done" : index + 1 === now && "current" };
    return h("div.tick", props, h("b", null, count), pips, more);
  });

  const bars = pending
    .filter((slot) => !INSTANT_KINDS.includes(slot.kind))
    .slice(0, MOST_BARS)
    .map((slot) => {
      const [from, to] = [Math.min(now, column(slot)), column(slot)];
      const style = `grid-column: ${from} / ${to + 1}`;
      const props = { key: slot.slot, style, class: from > counts.length / 2 && "late" };
      const words = `${slot.name}: ${slot.label}, on ${slot.count}`;
      return h("div.bar", { ...props, "data-kind": slot.kind }, h("span", null, words));
    });

  return h(
    "section.timeline",
    { "aria-label": "Timeline", tabindex: 0, style: `--columns: ${counts.length}` },
    ticks,
    bars,
  );
}

/**
 * Every count that the round passes through or, if those are too many, only the ones in use.
 * @param {number[]} used In the order of play.
 */
function axis(used) {
  const distinct = [...new Set(used)].sort((a, b) => a - b);
  const [low, high] = [distinct[0], distinct[distinct.length - 1]];
  const counts =
    high - low < MOST_COLUMNS && distinct.every(Number.isInteger)
      ? Array.from({ length: high - low + 1 }, (_, step) => low + step)
      : distinct;
  const trend = used.slice(1).reduce((sum, count, at) => sum + Math.sign(count - used[at]), 0);
  return trend > 0 ? counts : counts.reverse();
}
