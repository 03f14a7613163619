/** Switching rules on and off and setting their options. Saving writes the GM's own file. */

import { h, prose } from "../../shared/dom.js";
import { fields, readFields, titled } from "../../shared/forms.js";
import { openForm, tell } from "../../shared/overlays.js";
import { button } from "../../shared/widgets.js";
import { panel } from "../parts/panel.js";

/** @import { Args, Schema } from "../../shared/protocol.js" */
/** @import { Table } from "../table.js" */
/**
 * @typedef {{name: string, summary: string, makes_order: boolean, needs: string[],
 *   provides: string[], schema: Schema, on: boolean, options: Args}} Rule
 * @typedef {{editable: boolean, file: string | null, shipped: string[], rules: Rule[]}} Ruleset
 */

export class RulesTab {
  /** @type {Ruleset} */
  #ruleset = { editable: false, file: null, shipped: [], rules: [] };
  /** @type {Map<string, boolean>} Switches that the GM has moved and not saved. */
  #switched = new Map();
  /** @type {Map<string, Args>} Options that the GM has changed and not saved. */
  #edited = new Map();
  /** Rises to make the forms afresh. */
  #edition = 0;
  #readAt = "";
  #fault = "";

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
  }

  draw() {
    if (this.#readAt !== this.table.view.ruleset.key) this.#read();
    const { rules, editable } = this.#ruleset;
    if (!rules.length) return h("p.empty", null, this.#fault || "Reading the rules…");
    const list = (/** @type {boolean} */ order) =>
      rules
        .filter((rule) => rule.makes_order === order)
        .sort((a, b) => Number(b.on) - Number(a.on))
        .map((rule) => this.#rule(rule));
    const changed = Object.keys(this.#changes()).length > 0;
    const save = (/** @type {Element} */ anchor) => this.#save(anchor);
    return h(
      "div.rules",
      { key: this.#edition },
      h(
        "div.save-bar",
        null,
        h("p", null, this.#whereSaved()),
        button("Shipped rulesets", () => this.#pickShipped(), { disabled: !editable }),
        button("Try these rules", () => this.#playTest()),
        button("Discard", () => this.#reset(), { disabled: !changed }),
        button("Save and apply", save, { class: "tr-main", disabled: !changed || !editable }),
        h("p.tr-fault", { role: "alert" }, prose(this.#fault)),
      ),
      h(
        "div.columns",
        null,
        panel(
          "Turn order",
          h(
            "p.tr-help",
            null,
            "One at most. With none, combatants act in the order they were added.",
          ),
          list(true),
        ),
        panel("House rules", list(false)),
      ),
    );
  }

  #whereSaved() {
    const { editable, file } = this.#ruleset;
    if (!editable) return "This table has no ruleset file, so its rules cannot be saved here.";
    if (!file) return "These rules came with tablerules. Saving makes a copy of your own.";
    return ["Saved in ", h("code", null, file)];
  }

  /** @param {Rule} rule */
  #rule(rule) {
    const { name, schema } = rule;
    const on = this.#isOn(rule);
    const toggle = (/** @type {{target: HTMLInputElement}} */ { target }) => {
      this.#switch(rule, target.checked);
      this.table.redraw();
    };
    const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) =>
      this.#edit(rule, target);
    const onsubmit = (/** @type {Event} */ event) => event.preventDefault();
    const options = { ...rule.options, ...this.#edited.get(name) };
    return h(
      "div.rule",
      { key: name, "data-rule": name },
      h(
        "label.switch",
        null,
        h("input", { type: "checkbox", role: "switch", checked: on, onchange: toggle }),
        h("span.name", null, titled(name)),
      ),
      h("p.tr-help", null, prose(rule.summary)),
      on && h("form.options", { oninput, onsubmit }, fields(schema, options)),
    );
  }

  /** @param {Rule} rule */
  #isOn(rule) {
    return this.#switched.get(rule.name) ?? rule.on;
  }

  /**
   * Move a switch, and those that cannot then stay as they are.
   * @param {Rule} rule
   * @param {boolean} on
   */
  #switch(rule, on) {
    if (this.#isOn(rule) === on) return;
    this.#switched.set(rule.name, on);
    for (const other of this.#ruleset.rules.filter((each) => each !== rule)) {
      if (on && rule.needs.includes(other.name)) this.#switch(other, true);
      else if (on && rule.makes_order && other.makes_order) this.#switch(other, false);
      else if (!on && other.needs.some((need) => this.#lacks(need))) this.#switch(other, false);
    }
  }

  /** @param {string} need */
  #lacks(need) {
    const meets = (/** @type {Rule} */ rule) => rule.name === need || rule.provides.includes(need);
    return !this.#ruleset.rules.some((rule) => meets(rule) && this.#isOn(rule));
  }

  /**
   * @param {Rule} rule
   * @param {HTMLInputElement} control
   */
  #edit({ name, schema }, control) {
    const property = schema.properties[control.name];
    let value;
    try {
      const form = /** @type {HTMLFormElement} */ (control.form);
      value = readFields(form, { properties: { [control.name]: property } })[control.name];
    } catch {
      // Half-typed, perhaps. If it is saved like this, the server says what is wrong.
      value = control.value;
    }
    this.#edited.set(name, {
      ...this.#edited.get(name),
      [control.name]: value ?? property.default ?? null,
    });
    this.table.redraw();
  }

  #changes() {
    /** @type {Record<string, {on: boolean, options: Args}>} */
    const changes = {};
    for (const rule of this.#ruleset.rules) {
      const on = this.#isOn(rule);
      const options = Object.entries(this.#edited.get(rule.name) ?? {}).filter(([name, value]) => {
        const saved = rule.options[name] ?? rule.schema.properties[name].default ?? null;
        return on && JSON.stringify(value) !== JSON.stringify(saved);
      });
      if (on !== rule.on || options.length) {
        changes[rule.name] = { on, options: Object.fromEntries(options) };
      }
    }
    return changes;
  }

  async #read() {
    this.#readAt = this.table.view.ruleset.key;
    try {
      this.#ruleset = await this.table.client.json("api/v1/ruleset");
    } catch (error) {
      this.#fault = /** @type {Error} */ (error).message;
    }
    this.table.redraw();
  }

  /** @param {Args} edit */
  async #put(edit) {
    const init = { method: "PUT", body: JSON.stringify(edit) };
    this.#ruleset = await this.table.client.json("api/v1/ruleset", init);
    this.#reset();
  }

  /** @param {Element} anchor */
  async #save(anchor) {
    try {
      await this.#put({ rules: this.#changes() });
      tell("Saved, and in play. Undo takes it back.", anchor, "plain");
    } catch (error) {
      this.#fault = /** @type {Error} */ (error).message;
      this.table.redraw();
    }
  }

  #reset() {
    this.#switched.clear();
    this.#edited.clear();
    this.#fault = "";
    this.#edition++;
    this.table.redraw();
  }

  #pickShipped() {
    const description = "It takes the place of the rules in play. Your own file is left as it is.";
    const shipped = { title: "Ruleset", enum: this.#ruleset.shipped, description };
    const schema = { required: ["shipped"], properties: { shipped } };
    openForm(
      "Shipped rulesets",
      fields(schema),
      (form) => this.#put(readFields(form, schema)),
      "Switch",
    );
  }

  /** Open the odds for the rules as they stand on the page, saved or not. */
  #playTest() {
    const rules = this.#ruleset.rules
      .filter((rule) => this.#isOn(rule))
      .map(({ name, options, schema }) => {
        // The server reads no file that is named over the network.
        const given = Object.entries({ ...options, ...this.#edited.get(name) }).filter(
          ([option, value]) =>
            value !== null &&
            !(schema.properties[option].format === "rows" && /[./\\]/.test(value)),
        );
        return [name, Object.fromEntries(given)];
      });
    const mapping = encodeURIComponent(JSON.stringify(Object.fromEntries(rules)));
    window.open(`odds#token=${this.table.client.token}&rules=${mapping}`, "_blank", "noreferrer");
  }
}
