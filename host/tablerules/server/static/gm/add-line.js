/** The one line in which combatants are added, with what it will do shown as it is typed. */

import { h, prose } from "../../shared/dom.js";
import { describe, readShorthand } from "./shorthand.js";

/** @import { Args } from "../../shared/protocol.js" */
/** @import { Table } from "../table.js" */

const HINT =
  "After the name: +2, a stat and its value, group, hidden, ambush, as Name, event, party";

export class AddLine {
  #text = "";
  #fault = "";

  /**
   * @param {Table} table
   * @param {string} id
   * @param {(entry: Args) => unknown} add Throws to refuse.
   * @param {() => Args[]} [others] Those whose groups are taken.
   */
  constructor(table, id, add, others = () => table.view.combatants) {
    this.table = table;
    this.id = id;
    this.add = add;
    this.others = others;
  }

  draw() {
    const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => {
      [this.#text, this.#fault] = [target.value, ""];
      this.table.redraw();
    };
    return h(
      "form.add-line",
      { onsubmit: (/** @type {SubmitEvent} */ event) => this.#submit(event) },
      h("input", {
        id: this.id,
        oninput,
        value: this.#text,
        placeholder: "Add combatants:  6 goblin +2 hp 7",
        "aria-label": "Add combatants",
        "aria-describedby": `${this.id}-hint`,
        autocomplete: "off",
        autocapitalize: "off",
        spellcheck: "false",
      }),
      h("button.tr-button", null, "Add"),
      h("p.hint", { id: `${this.id}-hint` }, this.#preview()),
      h("p.tr-fault", { role: "alert" }, prose(this.#fault)),
    );
  }

  #read() {
    const stats = this.table.renderer.schemas.stats?.properties ?? {};
    return readShorthand(this.#text, stats, new Set(this.others().map(({ group }) => group)));
  }

  #preview() {
    try {
      const { title, details } = describe(this.#read());
      return [h("b", null, title), " ", details];
    } catch {
      return HINT;
    }
  }

  /** @param {SubmitEvent} event */
  async #submit(event) {
    event.preventDefault();
    const input = /** @type {HTMLInputElement} */ (document.getElementById(this.id));
    const sent = this.#text;
    try {
      const entry = this.#read();
      // Cleared at once, so that the next line can be typed while this one is on its way.
      this.#text = input.value = "";
      await this.add(entry);
    } catch (error) {
      this.#fault = /** @type {Error} */ (error).message;
      this.#text = input.value = this.#text || sent;
    }
    this.table.redraw();
  }
}
