/** Form fields made from a JSON Schema, and their values read back. */

import { h, prose } from "./dom.js";

/** @import { Content } from "./dom.js" */
/** @import { Args, Schema } from "./protocol.js" */
/** @typedef {{id: string, name: string}} Named */

/**
 * Spell `initiative_mod` or `new-session` for people.
 * @param {string} name
 */
export function titled(name) {
  const words = name.replace(/[-_]/g, " ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/**
 * Draw a field for each property of an object's schema.
 * @param {Schema} schema A property's `choices`, a list of `{id, name}`, are offered to pick from.
 * @param {Args} [values]
 * @param {Named[]} [combatants]
 * @returns {Content}
 */
export function fields(schema, values = {}, combatants = []) {
  return Object.entries(schema.properties ?? {}).map(([name, property]) => {
    const required = schema.required?.includes(name) ?? false;
    const value = values[name] ?? property.default;
    const kind = kindOf(property);
    const title = property.title ?? titled(name);
    const choices = choicesOf(property, combatants);
    const help = h("small.tr-help", null, prose(property.description));
    if (kind === "several") {
      const boxes = choices.map(({ id, name: label }) => {
        const box = { type: "checkbox", name, value: id, checked: value?.includes(id) };
        return h("label.tr-check", null, h("input", box), label);
      });
      return h("fieldset.tr-several", { key: name }, h("legend", null, title), boxes, help);
    }
    const control = controlFor(kind, { name, required }, property, value, choices);
    const label = h("span.tr-field-name", { title: prose(property.description) }, title);
    return h("label.tr-field", { key: name, "data-kind": kind }, label, control, help);
  });
}

/**
 * Read what `fields` drew. An empty field is left out. Throws an Error that names a bad field.
 * @param {HTMLFormElement | HTMLFieldSetElement} form
 * @param {Schema} schema
 */
export function readFields(form, schema) {
  const controls = /** @type {HTMLInputElement[]} */ ([...form.elements]);
  /** @type {Args} */
  const values = {};
  for (const [name, property] of Object.entries(schema.properties ?? {})) {
    const own = controls.filter((control) => control.name === name);
    const value = own.length ? read(own, property) : undefined;
    if (value !== undefined) values[name] = value;
  }
  return values;
}

/** @param {Schema} property */
function kindOf(property) {
  const type = [property.type].flat()[0];
  if (type === "array") {
    if (property.choices || property.items?.format === "combatant") return "several";
    return ["string", "integer", "number"].includes(property.items?.type) ? "list" : "json";
  }
  if (property.choices || property.enum || property.format === "combatant") return "choice";
  if (type === "integer" || type === "number") return "number";
  if (type === "boolean") return "flag";
  return type === "object" ? "json" : "text";
}

/**
 * @param {Schema} property
 * @param {Named[]} combatants
 * @returns {Named[]}
 */
function choicesOf(property, combatants) {
  /** @type {string[] | undefined} */
  const words = property.enum?.filter((/** @type {unknown} */ word) => word !== null);
  return property.choices ?? words?.map((id) => ({ id, name: titled(`${id}`) })) ?? combatants;
}

/**
 * @param {string} kind
 * @param {{name: string, required: boolean}} common
 * @param {Schema} property
 * @param {any} value
 * @param {Named[]} choices
 */
function controlFor(kind, common, property, value, choices) {
  if (kind === "flag") return h("input", { name: common.name, type: "checkbox", checked: !!value });
  if (kind === "choice") {
    const options = choices.map(({ id, name }) =>
      h("option", { key: id, value: id, selected: id === value }, name),
    );
    const blank = property.default == null && h("option", { value: "" }, "—");
    return h("select", common, blank, options);
  }
  if (kind === "number") {
    const step = [property.type].flat().includes("integer") ? 1 : "any";
    const range = { min: property.minimum, max: property.maximum, step };
    return h("input", { ...common, ...range, type: "number", value });
  }
  const structured = typeof value === "object" && value !== null;
  const text =
    kind === "list" && structured ? value.join(", ") : structured ? toJson(value) : value;
  if (kind === "json") return h("textarea", { ...common, rows: 2, spellcheck: "false" }, text);
  return h("input", { ...common, value: text, autocomplete: "off", autocapitalize: "off" });
}

/** @param {unknown} value */
function toJson(value) {
  const oneLine = (/** @type {unknown} */ part) =>
    JSON.stringify(part, null, 1).replace(/\n */g, " ");
  return Array.isArray(value) ? `[${value.map(oneLine).join(",\n ")}]` : oneLine(value);
}

/**
 * @param {HTMLInputElement[]} controls
 * @param {Schema} property
 */
function read(controls, property) {
  const kind = kindOf(property);
  if (kind === "several") return controls.filter((box) => box.checked).map((box) => box.value);
  const [{ name, value, checked }] = controls;
  const text = value.trim();
  if (kind === "flag") return checked;
  if (!text) return undefined;
  if (kind === "number") return Number(text);
  if (kind === "list") {
    const items = text.split(",").map((item) => item.trim());
    return property.items.type === "string" ? items : items.map(Number);
  }
  if (kind === "choice" || (kind === "text" && !/^[[{].*[\]}]$/.test(text))) return text;
  try {
    return JSON.parse(text);
  } catch {
    if (kind === "text") return text;
    throw new Error(`${titled(name)} must be JSON, such as {"name": 1} or [1, 2].`);
  }
}
