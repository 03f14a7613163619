/** The tab on which a fight is run: the order on one side, one combatant and the log on the other. */

import { h } from "../../shared/dom.js";
import { button } from "../../shared/widgets.js";
import { logList } from "../parts/log.js";
import { allegiance } from "../parts/marks.js";
import { order } from "../parts/order.js";
import { panel } from "../parts/panel.js";
import { timeline } from "../parts/timeline.js";
import { AddLine } from "./add-line.js";
import { fileButton, offerFiles } from "./files.js";
import { inspector } from "./inspector.js";

/** @import { Combatant } from "../../shared/protocol.js" */
/** @import { Table } from "../table.js" */

export class FightTab {
  /** @type {string | null} Whom the GM picked. With nobody, the side panel follows the turn. */
  #picked = null;
  /** @type {string | undefined} */
  #turnInSight;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.addLine = new AddLine(table, "add-line", (entry) => table.renderer.demand("add", entry));
  }

  get #selected() {
    const { combatants, view } = this.table;
    return combatants.get(this.#picked ?? "") ?? combatants.get(view.turn?.actors[0] ?? "");
  }

  followTurn() {
    if (this.#picked) this.#pick(null);
  }

  /** @param {number} by */
  step(by) {
    const names = [...document.querySelectorAll("button.name")];
    const at = names.findIndex((name) => name.ariaPressed === "true");
    const name = /** @type {HTMLElement | undefined} */ (names.at((at + by) % names.length));
    name?.focus();
    name?.click();
  }

  draw() {
    const { table } = this;
    const { view, renderer } = table;
    const selected = this.#selected;
    const name = (/** @type {Combatant} */ who) => this.#name(who, who === selected);
    this.#keepTurnInSight();
    return h(
      "div.fight",
      null,
      h(
        "div.field",
        null,
        h(
          "div.adding",
          null,
          this.addLine.draw(),
          fileButton((files) => offerFiles(table, files)),
        ),
        h("div.prompts", null, renderer.prompts()),
        timeline(table),
        h(
          "div.rows",
          null,
          order(table, { name, buttons: true }),
          !view.combatants.length &&
            h("p.empty", null, "Nobody is here yet. Type a line above, or drop a party file."),
          this.#housekeeping(),
        ),
      ),
      h(
        "div.side",
        null,
        h(
          "div.actions",
          null,
          table.widgets(),
          view.phase === "idle" && this.#removal("Remove all foes", () => true),
        ),
        selected
          ? inspector(table, selected, () => this.#pick(selected.id))
          : h("p.panel.hint", null, "Click a name to edit, hide or act for them."),
        h(
          "section.panel.lately",
          { "aria-label": "Lately", tabindex: 0 },
          h("h2.eyebrow", null, "Lately"),
          logList(view.log, true),
        ),
      ),
    );
  }

  /** @param {string | null} id */
  #pick(id) {
    this.#picked = id;
    this.table.redraw();
  }

  /**
   * @param {Combatant} who
   * @param {boolean} selected
   */
  #name(who, selected) {
    const onclick = () => {
      this.#pick(who.id);
      const side = /** @type {HTMLElement} */ (document.querySelector(".inspector"));
      if (selected) side.focus();
      side.scrollIntoView({ block: "nearest" });
    };
    return h("button.name", { onclick, "aria-pressed": selected }, who.name);
  }

  #keepTurnInSight() {
    const slot = this.table.view.turn?.slot;
    if (slot === this.#turnInSight) return;
    this.#turnInSight = slot;
    requestAnimationFrame(() => {
      // On a narrow screen this would scroll a field away from whoever is typing in it.
      if (document.activeElement?.matches("input:not(:placeholder-shown)")) return;
      document.querySelector(".row[aria-current]")?.scrollIntoView({ block: "nearest" });
    });
  }

  /**
   * @param {string} label
   * @param {(who: Combatant) => boolean} wanted Which of the foes.
   */
  #removal(label, wanted) {
    const { view, renderer } = this.table;
    const foes = view.combatants.filter((who) => allegiance(who) !== "party" && wanted(who));
    const who = foes.map(({ id }) => id);
    return who.length > 0 && button(label, (anchor) => renderer.send("remove", { who }, anchor));
  }

  #housekeeping() {
    const { view, renderer } = this.table;
    const commands = renderer.commands();
    return panel(
      `Session ${view.session}`,
      h(
        "div.actions",
        null,
        this.#removal("Remove defeated foes", (who) => who.defeated),
        button("New session", (anchor) => renderer.send("new-session", {}, anchor)),
      ),
      commands.length > 0 && h("details.more", null, h("summary", null, "Table actions"), commands),
    );
  }
}
