/** Preparing, saving and loading encounters. Only loading touches the game. */

import { h } from "../../shared/dom.js";
import { openForm, tell } from "../../shared/overlays.js";
import { button } from "../../shared/widgets.js";
import { panel } from "../parts/panel.js";
import { AddLine } from "./add-line.js";
import { arrivals, entryList, fileButton, offerFiles, saveEncounter } from "./files.js";

/** @import { Args } from "../../shared/protocol.js" */
/** @import { Table } from "../table.js" */

export class EncountersTab {
  /** @type {{name: string, entries: Args[]}} */
  #draft = { name: "", entries: [] };

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    const add = (/** @type {Args} */ entry) => this.#draft.entries.push(entry);
    this.addLine = new AddLine(table, "prepare-line", add, () => this.#draft.entries);
  }

  draw() {
    const { table } = this;
    const saved = table.view.encounters ?? [];
    const { name, entries } = this.#draft;
    const drop = (/** @type {number} */ index, /** @type {string} */ title) =>
      button(
        "Remove",
        () =>
          this.#edit(
            name,
            entries.filter((_, at) => at !== index),
          ),
        {
          "aria-label": `Remove ${title}`,
        },
      );
    const save = () => saveEncounter(table, name, entries, () => this.#edit("", []));
    return h(
      "div.columns",
      null,
      panel(
        "Saved encounters",
        h(
          "ul.list",
          null,
          saved.map((each) => this.#saved(each)),
        ),
        !saved.length && h("p.empty", null, "None yet."),
        h(
          "div.actions",
          null,
          button("Save the foes now at the table", () => saveEncounter(table, "", null)),
          fileButton((files) => offerFiles(table, files)),
        ),
      ),
      panel(
        name ? `Editing ${name}` : "Prepare an encounter",
        h("p.tr-help", null, "Nothing here touches the fight until you load it."),
        this.addLine.draw(),
        entryList(entries, drop),
        entries.length > 0 &&
          h(
            "div.actions",
            null,
            button("Save encounter", save, { class: "tr-main" }),
            button("Discard", () => this.#edit("", [])),
          ),
      ),
    );
  }

  /**
   * @param {string} name
   * @param {Args[]} entries
   */
  #edit(name, entries) {
    this.#draft = { name, entries };
    this.table.redraw();
  }

  /** @param {string} name */
  #saved(name) {
    const { renderer } = this.table;
    const load = async (/** @type {Element} */ anchor) => {
      const here = this.table.combatants;
      const reply = await renderer.send("load-encounter", { name }, anchor);
      if (reply.ok) tell(arrivals(reply.result.ids, here), anchor, "plain");
    };
    const edit = async (/** @type {Element} */ anchor) => {
      const reply = await renderer.send("get-encounter", { name }, anchor);
      if (reply.ok) this.#edit(name, reply.result.combatants);
    };
    const warning = h("p", null, "Undo cannot bring it back.");
    const forget = () =>
      openForm(
        `Delete ${name}?`,
        warning,
        () => renderer.demand("delete-encounter", { name }),
        "Delete",
      );
    return h(
      "li",
      { key: name },
      h("span.name", null, name),
      button("Load", load, { class: "tr-main", "aria-label": `Load ${name}` }),
      button("Edit", edit, { "aria-label": `Edit ${name}` }),
      button("Delete", forget, { "aria-label": `Delete ${name}` }),
    );
  }
}
