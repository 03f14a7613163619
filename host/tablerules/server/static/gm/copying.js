import { h } from "../../shared/dom.js";
import { tell } from "../../shared/overlays.js";
import { button } from "../../shared/widgets.js";

/**
 * Text with a button that copies it.
 * @param {string} label
 * @param {string} text
 */
export function copyable(label, text) {
  const copy = async (/** @type {Element} */ anchor) => {
    /** @type {HTMLInputElement} */ (anchor.previousElementSibling).select();
    try {
      await navigator.clipboard.writeText(text);
      tell("Copied.", anchor, "plain");
    } catch {
      // Plain http has no clipboard, except on this machine.
      tell("It is selected: copy it with Ctrl+C.", anchor, "plain");
    }
  };
  const props = { readonly: true, "aria-label": label };
  const box = text.includes("\n")
    ? h("textarea", { ...props, rows: 5 }, text)
    : h("input", { ...props, value: text });
  return h("div.copyable", null, box, button("Copy", copy));
}
