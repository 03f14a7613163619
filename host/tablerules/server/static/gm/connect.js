/** How to connect each virtual tabletop, as the server describes it. */

import { h, prose } from "../../shared/dom.js";
import { tell } from "../../shared/overlays.js";
import { panel } from "../parts/panel.js";
import { copyable } from "./copying.js";

/** @import { Table } from "../table.js" */

export class ConnectTab {
  /** @type {{title: string, instructions: string, text?: string, url?: string}[]} */
  #connectors = [];

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
  }

  async opened() {
    try {
      this.#connectors = (await this.table.client.json("api/v1/connectors")).connectors;
    } catch (error) {
      tell(/** @type {Error} */ (error).message);
    }
    this.table.redraw();
  }

  draw() {
    const panels = this.#connectors.map(({ title, instructions, text, url }) =>
      panel(
        title,
        h("p.instructions", null, prose(instructions)),
        text && copyable(title, text),
        url && h("a", { href: url, download: "" }, "Download"),
      ),
    );
    return h("div.columns", null, panels);
  }
}
