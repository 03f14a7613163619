/** Finding out why a link does not work. A browser itself says only that the request failed. */

import { Client } from "../shared/client.js";

const PATIENCE_MS = 10_000;
const LOOPBACK = /^(localhost|.+\.localhost|127\.\d+\.\d+\.\d+|\[::1\])$/;
const PRIVATE =
  /^((10\.\d+|192\.168|172\.(1[6-9]|2\d|3[01])|169\.254)\.\d+\.\d+|.+\.local|\[f[cde].*\])$/;
const USE_HTTPS =
  "Give the companion a public https address, with a tunnel or a proxy and --public-url.";

/**
 * Return what is wrong with the GM's link and what to do about it, or null if it works.
 * @param {string} link
 */
export async function diagnose(link) {
  const url = URL.canParse(link) ? new URL(link) : null;
  if (!url?.protocol.startsWith("http") || !url.hash) {
    return "Paste the whole link that tablerules serve prints, such as http://127.0.0.1:7420/#1f3a…";
  }
  if (location.protocol === "https:" && url.protocol === "http:" && !isLocal(url.hostname)) {
    return (
      `Foundry is on https, so this browser will not call plain http at ${url.hostname}. ` +
      "Use 127.0.0.1 if the companion is on this computer, or serve it with --cert and --key."
    );
  }
  const client = new Client({ link });
  const response = await fetch(new URL("api/v1/view", client.address), {
    headers: { Authorization: `Bearer ${encodeURIComponent(client.token)}` },
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).catch(() => null);
  if (!response && !(await anythingAnswers(client.address))) return whyUnreachable(url);
  if (response?.status === 401) {
    return "The companion is running, but does not know this token. Copy the GM's link again.";
  }
  const view = await response?.json().catch(() => null);
  if (!view?.seat) {
    return (
      `${url.host} answers, but not as tablerules. Check the link's port and path or, behind a ` +
      "proxy, that tablerules serve is running."
    );
  }
  if (view.seat.role !== "gm") return `This is a ${view.seat.role}'s link. Paste the GM's.`;
  const status = await new Promise((resolve) => client.on("status", resolve).connect());
  client.close();
  if (status === "online") return null;
  return "The companion answers, but its socket does not. Let the proxy pass WebSocket upgrades.";
}

/**
 * An answer that this page may not read, such as a proxy's error page, fails like no answer.
 * @param {string} address
 */
function anythingAnswers(address) {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  return fetch(address, { mode: "no-cors", signal }).then(Boolean, () => false);
}

/** @param {URL} url */
async function whyUnreachable(url) {
  const notRunning = `Nothing answers at ${url.host}. Start the companion with tablerules serve`;
  if (isLocal(url.hostname) && !isLocal(location.hostname)) {
    if (!isSecureContext) {
      return (
        `${notRunning}. If it is running, the browser is keeping this plain-http page from your ` +
        `own network. Open Foundry at localhost or over https. Or: ${USE_HTTPS}`
      );
    }
    const permission = await localPermission(url);
    if (permission === "denied") {
      return (
        "The browser has denied this site local network access. Allow it in the site's settings, " +
        "beside the address bar, and reload."
      );
    }
    if (permission === "prompt") {
      return (
        "The browser needs your permission for local network access. Try again and choose Allow. " +
        "If it does not ask, check that tablerules serve is running."
      );
    }
    if (!permission) {
      return `${notRunning}. If it is running, this browser keeps https pages from your own network, as Safari does. ${USE_HTTPS}`;
    }
  }
  if (url.protocol === "https:") {
    return `${notRunning}. If it is running, open the link in a tab to see whether its certificate is trusted.`;
  }
  return LOOPBACK.test(url.hostname) ? `${notRunning}, on this computer.` : `${notRunning} --lan.`;
}

/**
 * Browsers know the permission under different names, or not at all.
 * @param {URL} url
 */
async function localPermission(url) {
  const exact = LOOPBACK.test(url.hostname) ? "loopback-network" : "local-network";
  for (const name of [exact, "local-network-access"]) {
    const asked = { name: /** @type {PermissionName} */ (name) };
    const status = await navigator.permissions.query(asked).catch(() => null);
    if (status) return status.state;
  }
}

/** @param {string} hostname */
function isLocal(hostname) {
  return LOOPBACK.test(hostname) || PRIVATE.test(hostname);
}
