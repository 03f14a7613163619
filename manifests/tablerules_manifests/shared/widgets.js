/**
 * The one renderer of what rules show: widgets, prompts and command forms. It knows no rule.
 * It needs widgets.css and the other modules of this folder.
 *
 *     const renderer = new Renderer((command, args) => client.send(command, args));
 *     renderer.view = view;
 *     renderer.schemas = await client.schemas();
 *     draw(element, renderer.prompts(), renderer.widgets(who.widgets, who.id));
 *
 * Methods return descriptions, which `draw` puts into an element, changing only what differs.
 */

import { cardFace, deck } from "./cards.js";
import { h, prose } from "./dom.js";
import { fields, readFields, titled } from "./forms.js";
import { openForm, tell } from "./overlays.js";

export { cardFace, cardNamed } from "./cards.js";
export { draw, h } from "./dom.js";

/** @import { Content } from "./dom.js" */
/** @import { Args, Card, CardAction, Prompt, Schema, Schemas } from "./protocol.js" */
/** @import { Send, View, Widget, Widgets } from "./protocol.js" */

export class Renderer {
  /** @type {View | null} The newest view, for names and the current turn. */
  view = null;
  /** @type {Schemas} */
  schemas = {};
  #send;
  /** @type {Map<string, Args>} Each form's first field as last sent, such as a weapon's dice. */
  #typed = new Map();

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
  }

  /**
   * Draw the widgets of the table, of a slot, or of the combatant `who`.
   * @param {Widgets | undefined} widgets
   * @param {string} [who]
   * @returns {Content}
   */
  widgets(widgets, who) {
    return Object.entries(widgets ?? {}).map(([key, widget]) => this.widget(key, widget, who));
  }

  /**
   * @param {string} key
   * @param {Widget} widget
   * @param {string} [who]
   * @returns {Content}
   */
  widget(key, widget, who) {
    const { type, label, value, text } = widget;
    const props = { key, "data-widget": key };
    const name = h("span.tr-label", null, label);
    switch (type) {
      case "badge":
        return h("span.tr-badge", { ...props, "data-tone": widget.tone, title: label }, text);
      case "counter":
        return h("span.tr-counter", props, name, h("b", null, text), gauge(value, widget.max));
      case "cards":
        return h("div.tr-cards", props, name, this.#cards(widget, who));
      case "names":
        return h("div.tr-names", props, widget.face_down && deck(value.length), line(name, text));
      case "button":
        return this.#button(props, widget);
      default:
        return h("span.tr-text", props, line(name, text));
    }
  }

  /**
   * Draw open questions with their choices; by default, all of the view's.
   * @param {Prompt[]} [prompts]
   * @returns {Content}
   */
  prompts(prompts = this.view?.prompts ?? []) {
    return prompts.map(({ id, for: asked, text, choices }) => {
      const name = this.view?.combatants.find((who) => who.id === asked)?.name ?? "";
      const obvious = text.includes(name) || this.view?.seat.combatants.includes(asked ?? "");
      const buttons = choices.map(({ value, label }) =>
        button(label, (anchor) => this.send("answer", { prompt: id, choice: value }, anchor)),
      );
      return h(
        "div.tr-prompt",
        { key: id, role: "group", "aria-label": text },
        h("p.tr-question", null, text, !obvious && h("span.tr-label", null, `Asked of ${name}`)),
        h("div.tr-choices", null, buttons),
      );
    });
  }

  /**
   * Draw a button, grouped by rule, for each rule's command that this seat may send about `who`
   * or, without `who`, for each that can be sent about nobody.
   * @param {string} [who]
   */
  commands(who) {
    /** @type {Map<string, Content[]>} */
    const byRule = new Map();
    for (const [name, schema] of Object.entries(this.schemas)) {
      const [kind, rule, verb] = name.split(".");
      if (kind !== "command" || !verb) continue;
      const { properties, required } = schema.properties.args;
      if (who ? !properties.who : required?.includes("who")) continue;
      const run = (/** @type {Element} */ anchor) =>
        this.run(`${rule}.${verb}`, who ? { who } : {}, { anchor });
      const props = { title: schema.description, "data-command": `${rule}.${verb}` };
      byRule.set(rule, [...(byRule.get(rule) ?? []), button(titled(verb), run, props)]);
    }
    return [...byRule].map(([rule, buttons]) => {
      const props = { key: rule, role: "group", "aria-label": titled(rule) };
      return h("div.tr-commands", props, h("span.tr-label", null, titled(rule)), buttons);
    });
  }

  /**
   * Send a command, and show its refusal or its result's `text` beside `anchor`.
   * @param {string} command
   * @param {Args} [args]
   * @param {EventTarget | null} [anchor]
   */
  async send(command, args = {}, anchor = null) {
    const reply = await this.#send(command, args);
    if (!reply.ok) tell(reply.error.message, anchor);
    else if (reply.result?.text) tell(reply.result.text, anchor, "plain");
    return reply;
  }

  /**
   * Send a command and return its result, or throw its refusal.
   * @param {string} command
   * @param {Args} [args]
   */
  async demand(command, args = {}) {
    const reply = await this.#send(command, args);
    if (!reply.ok) throw new Error(reply.error.message);
    return reply.result;
  }

  /**
   * Send a command, first asking in a form for any arguments that `args` lacks.
   * @param {string} command
   * @param {Args} args
   * @param {{anchor?: Element, label?: string, offer?: Schemas, about?: Content}} [options]
   *   `offer` adds to the schemas of arguments. `about` is shown in place of the description.
   */
  run(command, args, { anchor, label, offer, about } = {}) {
    const schema = this.#missing(command, args, offer);
    if (!Object.keys(schema.properties).length) return void this.send(command, args, anchor);
    const verb = label ?? titled(command.slice(command.indexOf(".") + 1));
    const combatants = this.view?.combatants ?? [];
    const who = combatants.find(({ id }) => id === args.who);
    const memory = `${command} ${args.who}`;
    const submit = async (/** @type {HTMLFormElement} */ form) => {
      const given = readFields(form, schema);
      const { text } = await this.demand(command, { ...args, ...given });
      const [first] = Object.keys(schema.properties);
      if (typeof given[first] === "string" && schema.required.includes(first))
        this.#typed.set(memory, { [first]: given[first] });
      form.closest("dialog")?.close();
      if (text) tell(text, anchor, "plain");
    };
    const content = [
      about ?? h("p.tr-help", null, prose(schema.description)),
      fields(schema, this.#typed.get(memory), combatants),
    ];
    // A bare verb, such as `Add`, needs its rule to say what it is about.
    const title = label ?? command.split(".").map(titled).join(" › ");
    openForm(who ? `${who.name}: ${title}` : title, content, submit, verb);
  }

  /**
   * @param {string} command
   * @param {Args} args
   * @param {Schemas} [offer]
   * @returns {Schema}
   */
  #missing(command, args, offer = {}) {
    const described = this.schemas[`command.${command}`];
    const { properties = {}, required = [] } = described?.properties.args ?? {};
    // The table fills in a player's own character.
    const implied = this.view?.seat.role === "player" ? ["at", "who"] : ["at"];
    const missing = Object.entries(properties)
      .filter(([name]) => !implied.includes(name) && !(name in args))
      .map(([name, property]) => [name, { ...property, ...offer[name] }]);
    const description = described?.description;
    return { description, required, properties: Object.fromEntries(missing) };
  }

  /**
   * @param {Args} props
   * @param {Widget} widget
   */
  #button(props, { label, value, enabled, prominent }) {
    if (!this.schemas[`command.${value.do}`]) return null;
    // What is pressed in a hurry is meant for this moment, and must not land on the following one.
    const at = prominent ? this.view?.turn?.at : undefined;
    const run = (/** @type {Element} */ anchor) =>
      this.run(value.do, at ? { at, ...value.args } : value.args, { anchor, label });
    return button(label, run, { ...props, class: prominent && "tr-prominent", disabled: !enabled });
  }

  /**
   * @param {Widget} widget
   * @param {string} [who]
   */
  #cards({ value, actions = [] }, who) {
    /** @type {Card[]} */
    const cards = [value ?? []].flat();
    const allowed = actions.filter((action) => this.schemas[`command.${action.do}`]);
    /**
     * @param {CardAction} action
     * @param {Card} [card] Without it, the form asks which.
     */
    const act = ({ label, do: command, argument, pick }, card) =>
      button(label, (anchor) => {
        const args = { ...(who && { who }), ...(card && { [argument]: named(card).id }) };
        const offer = { [argument]: { choices: cards.map(named), description: `Pick ${pick}.` } };
        this.run(command, args, { anchor, label, offer, about: card && cardFace(card) });
      });
    const onCards = cards.some((card) => typeof card === "string")
      ? []
      : allowed.filter(({ pick }) => pick === 1);
    const faces = cards.map((card) => {
      const own = onCards.map((action) => act(action, card));
      return cardFace(card, own.length > 0 && h("div.tr-card-actions", null, own));
    });
    const others = allowed.filter((each) => !onCards.includes(each) && each.pick <= cards.length);
    return [
      h("div.tr-hand", { tabindex: typeof cards[0] === "object" ? 0 : null }, faces),
      others.map((action) => act(action)),
    ];
  }
}

/**
 * @param {string} label
 * @param {(anchor: Element) => unknown} press
 * @param {Args} [props]
 */
export function button(label, press, props) {
  const onclick = (/** @type {{currentTarget: Element}} */ event) => press(event.currentTarget);
  return h("button.tr-button", { key: label, type: "button", onclick, ...props }, label);
}

/** @param {Card} card */
function named(card) {
  return typeof card === "string" ? { id: card, name: card } : { id: card.id, name: card.title };
}

/**
 * @param {Content} label
 * @param {string} text
 */
function line(label, text) {
  return h("span", null, label, " ", text);
}

/**
 * @param {number} value
 * @param {number | null | undefined} most
 */
function gauge(value, most) {
  if (!most) return null;
  const share = Math.max(0, Math.min(1, value / most));
  return h("span.tr-gauge", { style: `--tr-share: ${share}`, "data-low": share <= 0.25 });
}
