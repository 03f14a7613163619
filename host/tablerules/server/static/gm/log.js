/** The whole log, and the downloads. */

import { h } from "../../shared/dom.js";
import { tell } from "../../shared/overlays.js";
import { button } from "../../shared/widgets.js";
import { logList } from "../parts/log.js";
import { panel } from "../parts/panel.js";
import { downloadButton } from "./files.js";

/** @import { Entry } from "../../shared/protocol.js" */
/** @import { Table } from "../table.js" */

const PAGE = 300;

export class LogTab {
  /** @type {Entry[]} */
  #entries = [];
  #shown = PAGE;
  #readAt = -1;
  #reading = false;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
  }

  draw() {
    const { table } = this;
    if (this.#readAt !== table.view.rev && !this.#reading) this.#catchUp();
    const earlier = () => {
      this.#shown += PAGE;
      table.redraw();
    };
    return h(
      "div.columns",
      null,
      panel(
        "The log",
        logList(this.#entries.slice(-this.#shown), true),
        this.#entries.length > this.#shown && button("Show earlier entries", earlier),
      ),
      panel(
        "Downloads",
        h(
          "div.actions",
          null,
          downloadButton(table, "Log as Markdown", "api/v1/log.md", "log.md"),
          downloadButton(table, "Log as CSV", "api/v1/log.csv", "log.csv"),
          downloadButton(table, "Log for players", "api/v1/log.md?for=players", "players-log.md"),
          downloadButton(
            table,
            "The whole table",
            "api/v1/export",
            `${table.view.table}-tablerules.json`,
          ),
        ),
        h(
          "p.tr-help",
          null,
          "The players' log has no secrets. tablerules import reads a whole table.",
        ),
      ),
    );
  }

  async #catchUp() {
    [this.#readAt, this.#reading] = [this.table.view.rev, true];
    try {
      for (let more = true; more; ) {
        const page = await this.table.client.json(
          `api/v1/log?after=${this.#entries.at(-1)?.n ?? 0}`,
        );
        this.#entries.push(...page.entries);
        more = page.more;
      }
    } catch (error) {
      tell(/** @type {Error} */ (error).message);
    }
    this.#reading = false;
    this.table.redraw();
  }
}
