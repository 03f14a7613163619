/** Party and encounter files, dropped on the page or picked; and downloads. */

import { draw, h, make, prose } from "../../shared/dom.js";
import { openDialog, openForm, tell } from "../../shared/overlays.js";
import { button } from "../../shared/widgets.js";
import { describe } from "./shorthand.js";

/** @import { Content } from "../../shared/dom.js" */
/** @import { Args } from "../../shared/protocol.js" */
/** @import { Table } from "../table.js" */

/** @param {Table} table */
export function acceptDrops(table) {
  const { classList } = document.body;
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    classList.add("dropping");
  });
  addEventListener("dragleave", () => classList.remove("dropping"));
  addEventListener("drop", (event) => {
    classList.remove("dropping");
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    offerFiles(table, [...event.dataTransfer.files]);
  });
}

/** @param {(files: File[]) => unknown} use */
export function fileButton(use) {
  return button("Open a file", () => {
    const onchange = () => use([...(picker.files ?? [])]);
    const picker = /** @type {HTMLInputElement} */ (
      make(h("input", { type: "file", multiple: true, onchange }))
    );
    picker.click();
  });
}

/**
 * Show what the files were understood to hold, and let the GM add it or keep it for later.
 * @param {Table} table
 * @param {File[]} files
 */
export function offerFiles(table, files) {
  const { dialog, body } = openDialog(files.map(({ name }) => name).join(", "));
  const stem = files[0].name.replace(/\.[^.]*$/, "");

  /** @param {string} side */
  async function read(side) {
    const { combatants, remarks, faults } = await understand(table, files, side);
    const add = async (/** @type {Element} */ anchor) => {
      const here = table.combatants;
      const reply = await table.renderer.send("add-many", { combatants }, anchor);
      if (!reply.ok) return;
      dialog.close();
      tell(arrivals(reply.result.ids, here), null, "plain");
    };
    const keep = () => saveEncounter(table, stem, combatants, () => dialog.close());
    const sides = ["foes", "party"].map((word) =>
      h("option", { value: word, selected: word === side }, word),
    );
    const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => read(target.value);
    const choice = h(
      "label.tr-field",
      null,
      "Where the file names no side",
      h("select", { onchange }, sides),
    );
    draw(
      body,
      faults.map((fault) => h("p.tr-fault", { role: "alert" }, fault)),
      combatants.length > 0 && [
        entryList(combatants),
        remarks.map((remark) => h("p.tr-help", null, prose(remark))),
        choice,
        h(
          "div.tr-form-foot",
          null,
          button("Save as an encounter", keep),
          button("Add to the table", add, { class: "tr-main" }),
        ),
      ],
    );
  }
  draw(body, h("p", null, "Reading…"));
  read(/party/i.test(stem) ? "party" : "foes");
}

/**
 * Say who came. A player character who was here already is updated, which may change nothing.
 * @param {string[]} ids
 * @param {Table["combatants"]} here As it was before.
 */
export function arrivals(ids, here) {
  const updated = ids.filter((id) => here.has(id)).length;
  const joined = ids.length - updated;
  return [joined && `${joined} joined the table.`, updated && `${updated} already here: updated.`]
    .filter(Boolean)
    .join(" ");
}

/**
 * @param {Table} table
 * @param {File[]} files
 * @param {string} side
 */
async function understand(table, files, side) {
  /** @type {{combatants: Args[], remarks: string[], faults: string[]}} */
  const all = { combatants: [], remarks: [], faults: [] };
  for (const file of files) {
    const path = `api/v1/files?${new URLSearchParams({ name: file.name, side })}`;
    try {
      const read = await table.client.json(path, { method: "POST", body: file });
      all.combatants.push(...read.combatants);
      all.remarks.push(...read.warnings);
      if (read.ignored.length) all.remarks.push(`Not used: ${read.ignored.join(", ")}.`);
    } catch (error) {
      all.faults.push(prose(/** @type {Error} */ (error).message));
    }
  }
  return all;
}

/**
 * @param {Args[]} entries
 * @param {(index: number, title: string) => Content} [action]
 */
export function entryList(entries, action) {
  const items = entries.map((entry, index) => {
    const { title, details } = describe(entry);
    const words = h("span", null, h("b", null, title), " ", h("small", null, details));
    return h("li", null, words, action?.(index, title));
  });
  return h("ul.list", null, items);
}

/**
 * Ask for a name, and save under it.
 * @param {Table} table
 * @param {string} name
 * @param {Args[] | null} combatants With null, the foes now at the table.
 * @param {() => void} [saved]
 */
export function saveEncounter(table, name, combatants, saved) {
  const taken = (/** @type {string} */ text) => table.view.encounters?.includes(text.trim());
  const input = h("input", { name: "encounter", value: name, required: true, autocomplete: "off" });
  let warnedOf = "";
  const submit = async (/** @type {HTMLFormElement} */ form) => {
    const chosen = form.encounter.value;
    if (taken(chosen) && chosen !== warnedOf) {
      warnedOf = chosen;
      throw new Error(`There is already a “${chosen}”. Save again to replace it.`);
    }
    await table.renderer.demand("save-encounter", { name: chosen, combatants });
    saved?.();
  };
  openForm("Save an encounter", h("label.tr-field", null, "Name", input), submit, "Save");
}

/**
 * A plain link cannot carry the token, so the file is fetched first.
 * @param {Table} table
 * @param {string} label
 * @param {string} path
 * @param {string} filename
 */
export function downloadButton(table, label, path, filename) {
  return button(label, async (anchor) => {
    try {
      const href = URL.createObjectURL(await (await table.client.fetch(path)).blob());
      make(h("a", { href, download: filename })).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    } catch (error) {
      tell(/** @type {Error} */ (error).message, anchor);
    }
  });
}
