/** Log entries, newest first. */

import { h } from "../../shared/dom.js";

/** @import { Entry } from "../../shared/protocol.js" */

/**
 * @param {Entry[]} entries
 * @param {boolean} [markSecrets] For the GM, whose entries say what others read.
 */
export function logList(entries, markSecrets) {
  const lines = entries.map((entry) => {
    const secret = markSecrets && !entry.public && h("span.tag", null, "secret");
    return h("li", { key: entry.n, "data-kind": entry.kind }, entry.text, " ", secret);
  });
  return h("ol.log", null, lines.reverse());
}
