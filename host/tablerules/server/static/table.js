/** What every part of a page draws from: the newest view, and the means to act on it. */

import { Renderer } from "../shared/widgets.js";

/** @import { Client } from "../shared/client.js" */
/** @import { Combatant, Seat, Slot, View } from "../shared/protocol.js" */

export class Table {
  /** @type {Map<string, Combatant>} */
  combatants = new Map();
  /** @type {Seat[]} Who is connected. Only the GM is told. */
  present = [];

  /**
   * @param {Client} client
   * @param {() => void} redraw
   */
  constructor(client, redraw) {
    this.client = client;
    this.redraw = redraw;
    this.renderer = new Renderer((command, args) => client.send(command, args));
  }

  /** No page is opened before the first view. */
  get view() {
    return /** @type {View} */ (this.renderer.view);
  }

  /** @param {View} view */
  see(view) {
    this.combatants = new Map(view.combatants.map((who) => [who.id, who]));
    const order = view.order.map((slot) => this.#shortlyNamed(slot));
    this.renderer.view = { ...view, order, turn: view.turn && this.#shortlyNamed(view.turn) };
  }

  /**
   * A whole side's slot goes by its label, such as `Foes`, and not by a list of them all.
   * @template {Slot} S
   * @param {S} slot
   */
  #shortlyNamed(slot) {
    const side = slot.actors.length > 1 && this.combatants.get(slot.actors[0])?.side;
    const isSide = side && side.toLowerCase() === slot.label.toLowerCase();
    return isSide ? { ...slot, name: slot.label } : slot;
  }

  /** Return whether the seat's commands have changed. After a failure, the next view retries. */
  async learnCommands() {
    const known = this.renderer.schemas;
    this.renderer.schemas = await this.client.schemas().catch(() => known);
    return this.renderer.schemas !== known;
  }

  /** @param {{actors: string[]}} slot */
  actorsOf(slot) {
    return slot.actors.flatMap((id) => this.combatants.get(id) ?? []);
  }

  /** The widget of those who are still to be drawn, if the order is a face-down deck. */
  get drawPile() {
    return Object.values(this.view.widgets).find((widget) => widget.face_down);
  }

  /** The table's other widgets, drawn. */
  widgets() {
    const others = Object.entries(this.view.widgets).filter(([, { face_down }]) => !face_down);
    return this.renderer.widgets(Object.fromEntries(others));
  }

  /** The slots still to come in this round. */
  get upcoming() {
    const { order, turn } = this.view;
    return order.filter((slot) => !slot.done && slot.slot !== turn?.slot);
  }

  /**
   * Move the turn on: begin it if it is only announced, and otherwise end it.
   * @param {Element | null} anchor
   */
  advance(anchor) {
    const { phase, turn } = this.view;
    const command = phase === "idle" ? "start" : phase === "announced" ? "begin" : "next";
    return this.renderer.send(command, turn ? { at: turn.at } : {}, anchor);
  }
}
