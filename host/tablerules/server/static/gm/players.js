/** Letting people in, seeing who is here, and turning them out. */

import { draw, h } from "../../shared/dom.js";
import { openDialog, tell } from "../../shared/overlays.js";
import { button } from "../../shared/widgets.js";
import { panel } from "../parts/panel.js";
import { copyable } from "./copying.js";

/** @import { Args, Seat } from "../../shared/protocol.js" */
/** @import { Table } from "../table.js" */
/** @typedef {{url: string, image: string}} Invitation */

export class PlayersTab {
  /** @type {boolean | undefined} */
  #lan;
  /** @type {Invitation | undefined} */
  #guests;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
  }

  async opened() {
    try {
      this.#lan = (await this.table.client.json("api/v1/reach")).lan;
      if (this.#lan) this.#guests = await this.#invite({ guests: true });
    } catch (error) {
      tell(/** @type {Error} */ (error).message);
    }
    this.table.redraw();
  }

  draw() {
    const characters = this.table.view.combatants.filter((who) => who.pc);
    const rows = characters.map(({ id, name }) => this.#seat(name, "player", id));
    return h(
      "div.columns",
      null,
      panel("Let phones in", this.#lan !== undefined && this.#door()),
      h(
        "div.stack",
        null,
        panel(
          "Who is here",
          h("ul.list", null, rows, this.#seat("Shared display", "watcher", null)),
          !rows.length &&
            h("p.tr-help", null, "Add a player character with a line like: Ada +3 party"),
        ),
        panel(
          "Shared display",
          h("p", null, "It shows only what every player may know, and has no controls."),
          h(
            "div.actions",
            null,
            button("For a TV or a second screen", () => this.#show("Shared display", {})),
            button("Transparent, for a stream", () =>
              this.#show("Stream overlay", {}, "?transparent"),
            ),
          ),
        ),
      ),
    );
  }

  #door() {
    if (!this.#lan) {
      return [
        h(
          "p",
          null,
          "Only this computer can reach the table. To let phones in, stop the server with Ctrl+C and start it again with ",
          h("code", null, "--lan"),
          " added:",
        ),
        copyable("The command", "tablerules serve --lan"),
        h("p.tr-help", null, "The game carries on where it was, and a QR code appears here."),
      ];
    }
    const renew = async (/** @type {Element} */ anchor) => {
      await this.table.renderer.send("revoke", { guests: true }, anchor);
      this.opened();
    };
    return [
      h("p", null, "Players on this network scan the code and pick their character."),
      this.#guests && invitation(this.#guests),
      h("div.actions", null, button("Replace the code", renew, { title: "Seated players stay" })),
    ];
  }

  /**
   * @param {string} name
   * @param {string} role
   * @param {string | null} who
   */
  #seat(name, role, who) {
    const { present, view, renderer } = this.table;
    const matches = (/** @type {Seat} */ seat) => seat.role === role && seat.combatant === who;
    const [given, here] = [view.seats?.some(matches), present.find(matches)?.connections];
    const state = here ? "Connected" : given ? "Away" : "Free";
    const revoke = (/** @type {Element} */ anchor) => renderer.send("revoke", { who }, anchor);
    return h(
      "li",
      { key: who ?? role },
      h("span.name", null, name),
      h(
        "span.tr-badge",
        { "data-tone": here ? "good" : given && "warning" },
        state,
        Number(here) > 1 && ` ×${here}`,
      ),
      button("Link", () => this.#show(name, { who }), { "aria-label": `Link for ${name}` }),
      button("Revoke", revoke, { disabled: !given, "aria-label": `Revoke ${name}` }),
    );
  }

  /**
   * @param {Args} seat
   * @param {string} [query]
   * @returns {Promise<Invitation>}
   */
  async #invite(seat, query = "") {
    const { renderer, client } = this.table;
    const url = (await renderer.demand("invite", seat)).url.replace("#", `${query}#`);
    return { url, ...(await client.json("api/v1/qr", { method: "POST", body: url })) };
  }

  /**
   * @param {string} title
   * @param {Args} seat
   * @param {string} [query]
   */
  async #show(title, seat, query) {
    try {
      const { url, image } = await this.#invite(seat, query);
      const link = h("a", { href: url, target: "_blank", rel: "noreferrer" }, "Open in a new tab");
      draw(openDialog(title).body, invitation({ url, image: this.#lan ? image : "" }), link);
    } catch (error) {
      tell(/** @type {Error} */ (error).message);
    }
  }
}

/** @param {Invitation} invitation */
function invitation({ url, image }) {
  return [image && h("img.qr", { src: image, alt: "QR code of the link" }), copyable("Link", url)];
}
