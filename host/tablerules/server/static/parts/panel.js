import { h } from "../../shared/dom.js";

/** @import { Content } from "../../shared/dom.js" */

/**
 * A titled box.
 * @param {string} title
 * @param {Content[]} content
 */
export function panel(title, ...content) {
  return h("section.panel", { key: title, "aria-label": title }, h("h2", null, title), content);
}
