/** A player's phone. Their hand and the urgent buttons stay under the thumb; the rest scrolls. */

import { h } from "../../shared/dom.js";
import { button } from "../../shared/widgets.js";
import { clusters } from "../parts/clusters.js";
import { logList } from "../parts/log.js";
import { order, ruleOf } from "../parts/order.js";
import { panel } from "../parts/panel.js";
import { spotlight } from "../parts/spotlight.js";
import { themeButton } from "../parts/theme.js";
import { timeline } from "../parts/timeline.js";
import { Alerts } from "./alerts.js";

/** @import { Combatant, Widget } from "../../shared/protocol.js" */
/** @import { Table } from "../table.js" */

const TIMELINE_COLUMNS = 12;

/** @param {Table} table */
export function open(table) {
  const alerts = new Alerts(table.redraw);
  const toggleSound = () => {
    alerts.toggle();
    table.redraw();
  };
  let asked = "";

  return () => {
    const { view, renderer } = table;
    const me = table.combatants.get(view.seat.combatants[0]);
    const cue = me ? cueFor(table, me) : null;
    alerts.signal(cue, `${view.round} ${cue === "now" ? view.turn?.slot : ""}`);
    document.title = `${cue === "now" ? "Your turn · " : ""}${me?.name ?? "tablerules"}`;
    const asking = view.prompts.map(({ id }) => id).join();
    if (asking && asking !== asked) document.querySelector(".scroll")?.scrollTo(0, 0);
    asked = asking;
    const mine = me && view.turn?.actors.includes(me.id);
    const sound = button(alerts.ready ? "Sound is on" : "Turn sound on", toggleSound, {
      key: "sound",
      class: "quiet",
    });
    return h(
      "div.phone",
      { "data-cue": cue },
      h(
        "header.felt",
        null,
        h("div.masthead", null, h("h1", null, me?.name ?? "Watching"), sound, themeButton()),
        spotlight(table, mine ? "Your turn" : undefined),
        h("p.cue", { role: "status" }, cue === "next" && "You are next"),
      ),
      h(
        "main.scroll",
        { tabindex: 0 },
        !me && h("p.empty", null, "Your character is not at the table now."),
        renderer.prompts(),
        h(
          "div.actions",
          null,
          me && own(table, me, (widget, key) => isLoose(me, key, widget)),
          table.widgets(),
        ),
        timeline(table, TIMELINE_COLUMNS),
        order(table, { doneLast: true }),
        me && more(table, me),
        view.log.length > 0 && panel("Lately", logList(view.log)),
      ),
      me && dock(table, me, !!mine),
    );
  };
}

/**
 * @param {Table} table
 * @param {Combatant} me
 */
function cueFor({ view, upcoming }, me) {
  if (view.turn ? view.turn.actors.includes(me.id) : view.prompts.length) return "now";
  return view.turn && upcoming[0]?.actors.includes(me.id) ? "next" : null;
}

/**
 * @param {Table} table
 * @param {Combatant} me
 * @param {(widget: Widget, key: string) => boolean | undefined} wanted
 */
function own(table, me, wanted) {
  const widgets = Object.entries(me.widgets).filter(([key, widget]) => wanted(widget, key));
  return table.renderer.widgets(Object.fromEntries(widgets), me.id);
}

/**
 * Whether a widget is a button that is neither urgent nor belongs beside one of its rule's gauges.
 * @param {Combatant} me
 * @param {string} key
 * @param {Widget} widget
 */
function isLoose(me, key, { type, prominent }) {
  const gauged = Object.entries(me.widgets).some(
    ([other, { max }]) => max && ruleOf(other) === ruleOf(key),
  );
  return type === "button" && !prominent && !gauged;
}

/**
 * @param {Table} table
 * @param {Combatant} me
 */
function more(table, me) {
  const commands = table.renderer.commands(me.id);
  return (
    commands.length > 0 && h("details.more", null, h("summary", null, "All actions"), commands)
  );
}

/**
 * @param {Table} table
 * @param {Combatant} me
 * @param {boolean} mine Whether the turn is theirs.
 */
function dock(table, me, mine) {
  const label = mine && table.view.phase === "announced" ? "Begin my turn" : "End my turn";
  const main = { key: "main", class: "tr-main", disabled: !mine };
  return h(
    "footer.dock",
    null,
    h(
      "div.hands",
      null,
      own(table, me, ({ type }) => type === "cards"),
    ),
    h(
      "div.standing",
      null,
      clusters(
        table,
        me,
        (widget, key) => widget.type !== "cards" && !widget.prominent && !isLoose(me, key, widget),
      ),
    ),
    h(
      "div.thumbs",
      null,
      own(table, me, ({ prominent }) => prominent),
      button(label, (anchor) => table.advance(anchor), main),
    ),
  );
}
