/** The round's counts from left to right, with who acts on each and what is under way. */

import { h } from "../../shared/dom.js";
import { allegiance, initials } from "./marks.js";

/** @import { Slot } from "../../shared/protocol.js" */
/** @import { Table } from "../table.js" */

const MOST_PIPS = 3;
const MOST_BARS = 8;
// Any other kind of slot is part of something that takes time.
const INSTANT_KINDS = ["turn", "attack"];

/**
 * @param {Table} table
 * @param {number} [room] How many columns fit.
 */
export function timeline(table, room = 30) {
  const { order, turn } = table.view;
  const slots = order.filter((slot) => slot.count !== null);
  const all = axis(
    slots.map((slot) => Number(slot.count)),
    room,
  );
  if (all.length < 2) return null;
  const upNow = slots.find((slot) => !slot.done);
  const nowAt = upNow ? all.indexOf(Number(upNow.count)) : all.length;
  const first = Math.max(0, Math.min(nowAt - 1, all.length - room));
  const counts = all.slice(first, first + room);
  /** @param {number | null} count One that is not in this round lies past its end. */
  const column = (count) => (all.indexOf(Number(count)) + 1 || all.length + 1) - first;
  const inSight = (/** @type {number} */ at) => Math.max(1, Math.min(at, counts.length));
  const now = nowAt + 1 - first;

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

  const bars = underWay(order)
    .filter(({ slot, until }) => !slot.done || column(until) >= now)
    .slice(0, MOST_BARS)
    .map(({ slot, until }) => {
      const to = inSight(column(until));
      const from = inSight(Math.min(now, to, column(slot.count)));
      const props = {
        key: slot.slot,
        class: from > counts.length / 2 && "late",
        style: `grid-column: ${from} / ${to + 1}`,
        "data-kind": slot.kind,
      };
      return h("div.bar", props, h("span", null, `${slot.name}: ${slot.label}`));
    });

  return h(
    "section.timeline",
    { "aria-label": "Timeline", tabindex: 0, style: `--columns: ${counts.length}` },
    ticks,
    bars,
  );
}

/**
 * What takes time, and the count on which it ends: a counter on its slot may say, and otherwise
 * its actor is busy until their next slot.
 * @param {Slot[]} slots
 */
function underWay(slots) {
  const busy = new Set();
  return slots.flatMap((slot, index) => {
    if (INSTANT_KINDS.includes(slot.kind) || busy.has(slot.actors[0])) return [];
    const said = Object.values(slot.widgets ?? {}).find(({ type }) => type === "counter");
    const next = slots.find((later, at) => at > index && later.actors[0] === slot.actors[0]);
    if (next?.done || (slot.done && !next && !said)) return [];
    busy.add(slot.actors[0]);
    return [{ slot, until: Number(said?.value ?? (next ?? slot).count) }];
  });
}

/**
 * Every count that the round passes through or, if those are too many, only the ones in use.
 * @param {number[]} used In the order of play.
 * @param {number} room
 */
function axis(used, room) {
  const distinct = [...new Set(used)].sort((a, b) => a - b);
  const [low, high] = [distinct[0], distinct[distinct.length - 1]];
  const counts =
    high - low < room && distinct.every(Number.isInteger)
      ? Array.from({ length: high - low + 1 }, (_, step) => low + step)
      : distinct;
  const trend = used.slice(1).reduce((sum, count, at) => sum + Math.sign(count - used[at]), 0);
  return trend > 0 ? counts : counts.reverse();
}
