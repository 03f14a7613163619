/** The shapes on the wire, for the type checker. docs/protocol.md explains them. */

/**
 * @typedef {Record<string, any>} Args
 * @typedef {{ok: true, rev: number, result: Args}
 *   | {ok: false, error: {code: string, message: string}}} Reply
 * @typedef {(command: string, args?: Args) => Promise<Reply>} Send
 * @typedef {Record<string, any>} Schema A JSON Schema.
 * @typedef {Record<string, Schema>} Schemas The OpenAPI document's `components.schemas`.
 *
 * @typedef {string | {id: string, title: string, text?: string, when?: string}} Card
 * @typedef {{label: string, do: string, argument: string, pick: number}} CardAction
 * @typedef {{type: string, label: string, value: any, text: string, tone?: string,
 *   max?: number | null, actions?: CardAction[], face_down?: boolean, enabled?: boolean,
 *   prominent?: boolean}} Widget
 * @typedef {Record<string, Widget>} Widgets
 *
 * @typedef {{id: string, name: string, side: string, pc: boolean, group: string | null,
 *   defeated: boolean, event: boolean, widgets: Widgets, stats?: Args, hidden?: boolean,
 *   alias?: string | null, reveal?: boolean, ref?: string | null}} Combatant
 * @typedef {{slot: string, actors: string[], name: string, label: string, count: number | null,
 *   kind: string, starts_turn: boolean, done?: boolean, widgets?: Widgets}} Slot
 * @typedef {{id: string, for: string | null, text: string,
 *   choices: {value: unknown, label: string}[]}} Prompt
 * @typedef {{n: number, kind: string, text: string, public?: string}} Entry
 * @typedef {{role: string, combatant: string | null, connections?: number}} Seat
 *
 * @typedef {object} View
 * @property {number} rev
 * @property {string} table
 * @property {{name: string, key: string, rules: string[]}} ruleset
 * @property {{role: "gm" | "player" | "watcher" | "guest", combatants: string[]}} seat
 * @property {number} session
 * @property {number} round
 * @property {"idle" | "waiting" | "announced" | "acting"} phase
 * @property {(Slot & {at: string, window?: number}) | null} turn
 * @property {Slot[]} order
 * @property {Combatant[]} combatants
 * @property {Widgets} widgets
 * @property {Prompt[]} prompts
 * @property {Entry[]} log
 * @property {string[]} [unclaimed]
 * @property {boolean} [can_undo]
 * @property {boolean} [can_redo]
 * @property {{text: string, rule?: string, suspended?: boolean}[]} [notices]
 * @property {Seat[]} [seats]
 * @property {string[]} [encounters]
 * @property {number} [played_at]
 */

export {};
