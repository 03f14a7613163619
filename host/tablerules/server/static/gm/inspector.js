/** One combatant: their widgets and hand, what can be done to them, and their details to edit. */

import { h } from "../../shared/dom.js";
import { fields, readFields } from "../../shared/forms.js";
import { tell } from "../../shared/overlays.js";
import { button } from "../../shared/widgets.js";
import { clusters } from "../parts/clusters.js";

/** @import { Content } from "../../shared/dom.js" */
/** @import { Args, Combatant, Schema } from "../../shared/protocol.js" */
/** @import { Table } from "../table.js" */

const TITLES = {
  alias: "Players see the name",
  group: "Group",
  side: "Side",
  reveal: "Reveal on first turn",
  pc: "Player character",
  event: "Event row",
};

/**
 * @param {Table} table
 * @param {Combatant} who
 * @param {() => void} stay Called when the GM starts to edit, so that a new turn takes nothing away.
 */
export function inspector(table, who, stay) {
  const { renderer, view } = table;
  const edit = (/** @type {Args} */ changes, /** @type {EventTarget | null} */ anchor) =>
    renderer.send("edit", { who: who.id, ...changes }, anchor);
  const act = (/** @type {string} */ command) => (/** @type {Element} */ anchor) =>
    renderer.send(command, { who: who.id }, anchor);
  const rename = (/** @type {{target: HTMLInputElement}} */ { target }) =>
    edit({ name: target.value }, target);
  const canJump = view.phase !== "idle" && !who.defeated && !view.turn?.actors.includes(who.id);
  const commands = renderer.commands(who.id);
  const described = renderer.schemas["command.edit"]?.properties.args.properties ?? {};
  const details = Object.entries(TITLES).map(([name, title]) => [
    name,
    { type: described[name]?.type, title },
  ]);
  return h(
    "section.panel.inspector",
    { key: who.id, "aria-label": "Selected combatant", tabindex: -1 },
    h("input.title", { "aria-label": "Name", value: who.name, onchange: rename, onfocus: stay }),
    h(
      "div.actions",
      null,
      canJump && button("Give the turn", act("jump")),
      button(who.hidden ? "Reveal" : "Hide", (anchor) => edit({ hidden: !who.hidden }, anchor), {
        key: "hide",
      }),
      button(who.defeated ? "Revive" : "Defeat", (at) => edit({ defeated: !who.defeated }, at), {
        key: "defeat",
      }),
      button("Remove", act("remove")),
    ),
    h(
      "div.actions.widgets",
      null,
      clusters(table, who, () => true),
    ),
    fold(table, "Details and stats", () => [
      savedAsTyped({ properties: Object.fromEntries(details) }, who, edit, stay),
      savedAsTyped(
        { properties: renderer.schemas.stats?.properties },
        who.stats ?? {},
        (stats, anchor) => edit({ stats }, anchor),
        stay,
      ),
    ]),
    commands.length > 0 && fold(table, "All actions", () => commands),
  );
}

/** Which folds are open, so that they stay so from one combatant to the next. */
const unfolded = new Set(["All actions"]);

/**
 * @param {Table} table
 * @param {string} title
 * @param {() => Content} content Drawn only while it is open.
 */
function fold(table, title, content) {
  const open = unfolded.has(title);
  const onclick = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (!unfolded.delete(title)) unfolded.add(title);
    table.redraw();
  };
  return h(
    "details.more",
    { key: title, open },
    h("summary", { onclick }, title),
    open && content(),
  );
}

/**
 * A form whose every field is saved when it is left.
 * @param {Schema} schema
 * @param {Args} values
 * @param {(changes: Args, anchor: EventTarget) => unknown} save
 * @param {() => void} touched
 */
function savedAsTyped(schema, values, save, touched) {
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    if (!target.form || target.validity.badInput) return target.reportValidity();
    try {
      const one = { properties: { [target.name]: schema.properties[target.name] } };
      save({ [target.name]: null, ...readFields(target.form, one) }, target);
    } catch (error) {
      tell(/** @type {Error} */ (error).message, target);
    }
  };
  const onsubmit = (/** @type {Event} */ event) => event.preventDefault();
  const props = { onchange, onsubmit, onkeydown: touched, onpointerdown: touched };
  return h("form.details", props, fields(schema, values));
}
