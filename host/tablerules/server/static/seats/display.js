/** The shared display. With `?transparent` in the address it is an overlay for a stream. */

import { h } from "../../shared/dom.js";
import { logList } from "../parts/log.js";
import { order } from "../parts/order.js";
import { spotlight } from "../parts/spotlight.js";
import { themeButton } from "../parts/theme.js";
import { timeline } from "../parts/timeline.js";

/** @import { Table } from "../table.js" */

const ROWS = 24;
const OVERLAY_ROWS = 8;
const LOG_LINES = 4;

/** @param {Table} table */
export function open(table) {
  const transparent = new URLSearchParams(location.search).has("transparent");
  document.documentElement.classList.toggle("transparent", transparent);

  return () => {
    const { view } = table;
    return h(
      "main.display",
      { "data-phase": view.phase },
      h(
        "div.stage.felt",
        null,
        h("div.masthead", null, h("h1", null, view.ruleset.name), themeButton()),
        spotlight(table),
        h("div.actions", null, table.widgets()),
        logList(view.log.slice(-LOG_LINES)),
      ),
      h(
        "div.queue",
        null,
        timeline(table),
        order(table, { doneLast: true, most: transparent ? OVERLAY_ROWS : ROWS }),
      ),
    );
  };
}
