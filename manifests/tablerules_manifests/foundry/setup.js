/** What the GM does once: pasting the link, and creating the macros. */

import { openForm } from "../shared/overlays.js";
import { h } from "../shared/widgets.js";
import { diagnose } from "./diagnosis.js";
import { ID, notify, savedLink, saveLink } from "./settings.js";

const MACROS = {
  "next-turn": "Next turn",
  "whose-turn": "Whose turn?",
  interrupt: "Interrupt",
  "drama-hand": "Drama hand",
  "critical-damage": "Critical damage",
  "new-session": "New session",
};

export function askForLink() {
  const input = h("input", {
    name: "link",
    type: "password",
    autocomplete: "off",
    value: savedLink(),
  });
  const help = "It is kept in this browser only. Leave it empty to disconnect.";
  const content = [h("label.tr-field", null, "The GM's link", input), h("p.tr-help", null, help)];
  openForm("Connect to tablerules", content, connect, "Check and connect");
}

/** @param {HTMLFormElement} form */
async function connect(form) {
  const link = String(new FormData(form).get("link")).trim();
  const fault = link && (await diagnose(link));
  if (fault) throw new Error(fault);
  await saveLink(link);
  const active = game.users.activeGM;
  if (!link) notify("info", "tablerules is disconnected.");
  else if (active?.isSelf) notify("info", "The link works.");
  else notify("warn", `The link works, but ${active?.name} is the active GM: paste it there too.`);
}

/** Create the ready macros that the world does not have, for everyone to use. */
export async function createMacros() {
  const missing = Object.entries(MACROS).filter(
    ([file]) => !game.macros.some((macro) => macro.getFlag(ID, "file") === file),
  );
  for (const [file, name] of missing) {
    const command = await (await fetch(new URL(`macros/${file}.js`, import.meta.url))).text();
    const ownership = { default: CONST.DOCUMENT_OWNERSHIP_LEVELS.OBSERVER };
    await Macro.create({ name, type: "script", command, ownership, flags: { [ID]: { file } } });
  }
  notify("info", "The tablerules macros are in the Macros directory.");
}
