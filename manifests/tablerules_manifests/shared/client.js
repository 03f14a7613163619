/**
 * One seat's connection to a table, for browsers.
 *
 *     const client = new Client({ link, hello: { presence: true } });
 *     client.on("view", show).on("status", (status) => ...).connect();
 *     const reply = await client.send("next", { at: client.view.turn.at });
 */

/** @import { Args, Reply, Schemas, View } from "./protocol.js" */
/** @typedef {"connecting" | "online" | "offline" | "unauthorized"} Status */

const SILENCE_MS = 45_000;
const ANSWER_MS = 4_000;
const COMMAND_MS = 15_000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5_000;
const UNAUTHORIZED = 4401;
const NO_SEAT = "This link is not, or is no longer, a seat at the table.";
const UNREACHABLE =
  "The table cannot be reached. Check the connection, then look before you retry.";

/**
 * Split `ADDRESS/#TOKEN`. Throws a TypeError if it is not a URL.
 * @param {string} link
 */
export function parseLink(link) {
  const url = new URL(link.trim());
  return { address: url.origin + url.pathname, token: url.hash.slice(1) };
}

export class Client {
  /** @type {Status} */
  status = "connecting";
  /** @type {View | null} */
  view = null;

  #hello;
  #retryMs = FIRST_RETRY_MS;
  #listening = new AbortController();
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} The watchdog, or the wait before a retry. */
  #timer;
  /** @type {Map<string, {text: string, settle: (reply: Reply) => void}>} */
  #unanswered = new Map();
  /** @type {Map<string, ((value: any) => void)[]>} */
  #listeners = new Map();
  /** @type {{key: string | undefined, schemas: Schemas} | undefined} */
  #described;

  /**
   * @param {{link?: string, address?: string, token?: string, hello?: Args}} options
   *   A link, or an address and a token. `hello` adds fields such as `presence` and `lead`.
   */
  constructor({ link, address = "", token = "", hello = {} }) {
    const seat = link ? parseLink(link) : { address, token };
    this.address = seat.address.replace(/\/?$/, "/");
    this.token = seat.token;
    this.#hello = hello;
  }

  /**
   * Listen for `view` (given the view), `status` (the new status), or any other type of message,
   * such as `presence` or `lead` (the message).
   * @param {string} type
   * @param {(value: any) => void} listener
   */
  on(type, listener) {
    this.#listeners.set(type, [...(this.#listeners.get(type) ?? []), listener]);
    return this;
  }

  /** Open the socket, and keep it open until `close`. */
  connect() {
    const { signal } = this.#listening;
    globalThis.document?.addEventListener("visibilitychange", () => this.#wake(), { signal });
    for (const type of ["online", "offline", "pageshow"]) {
      globalThis.addEventListener?.(type, () => this.#wake(), { signal });
    }
    this.#open();
    return this;
  }

  close() {
    this.#stop(refusal("offline", UNREACHABLE));
  }

  /**
   * Run a command. It is sent again after a reconnection, under the same id, so it runs once.
   * Never rejects: with no answer in time, the reply is a refusal with the code `offline`.
   * @param {string} command
   * @param {Args} [args]
   * @returns {Promise<Reply>}
   */
  send(command, args = {}) {
    if (this.status === "unauthorized") return Promise.resolve(refusal("unauthorized", NO_SEAT));
    // crypto.randomUUID is missing on plain http, which is how phones on a LAN connect.
    const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
    const text = JSON.stringify({ do: command, args, id });
    return new Promise((resolve) => {
      const deadline = setTimeout(() => settle(refusal("offline", UNREACHABLE)), COMMAND_MS);
      const settle = (/** @type {Reply} */ reply) => {
        clearTimeout(deadline);
        this.#unanswered.delete(id);
        resolve(reply);
      };
      this.#unanswered.set(id, { text, settle });
      if (this.status === "online") this.#ask(text);
    });
  }

  /**
   * Fetch a path such as `api/v1/log` as this seat. A refusal rejects, with the server's message.
   * @param {string} path
   * @param {RequestInit} [init]
   */
  async fetch(path, init = {}) {
    const headers = new Headers(init.headers);
    headers.set("Authorization", `Bearer ${this.token}`);
    const response = await fetch(new URL(path, this.address), { ...init, headers }).catch(() => {
      throw new Error(UNREACHABLE);
    });
    if (response.ok) return response;
    const body = await response.json().catch(() => null);
    throw new Error(body?.error?.message ?? `The server answered ${response.status}.`);
  }

  /**
   * @param {string} path
   * @param {RequestInit} [init]
   * @returns {Promise<any>}
   */
  async json(path, init) {
    return (await this.fetch(path, init)).json();
  }

  /**
   * The schemas of this seat's commands, fetched again only when the rules have changed.
   * @returns {Promise<Schemas>}
   */
  async schemas() {
    const key = this.view?.ruleset.key;
    if (!this.#described || this.#described.key !== key) {
      const { components } = await this.json("api/v1/openapi.json");
      this.#described = { key, schemas: components.schemas };
    }
    return this.#described.schemas;
  }

  #open() {
    this.#release();
    const url = new URL("api/v1/feed", this.address).href.replace(/^http/, "ws");
    try {
      this.#socket = new WebSocket(url);
    } catch {
      // An https page may not open a plain socket.
      return this.#lost();
    }
    this.#socket.onopen = () =>
      this.#socket?.send(JSON.stringify({ ...this.#hello, do: "hello", token: this.token }));
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = ({ code }) => (code === UNAUTHORIZED ? this.#refused() : this.#lost());
    this.#after(COMMAND_MS, () => this.#lost());
  }

  /** @param {any} message */
  #receive(message) {
    this.#after(SILENCE_MS, () => this.#lost());
    if (message.type === "reply") return this.#unanswered.get(message.id)?.settle(message);
    if (message.type !== "view") return this.#emit(message.type, message);
    this.view = message.view;
    if (this.status !== "online") {
      this.#retryMs = FIRST_RETRY_MS;
      for (const { text } of this.#unanswered.values()) this.#ask(text);
      this.#become("online");
    }
    this.#emit("view", message.view);
  }

  /**
   * Send something that must be answered, so that silence soon shows a dead socket.
   * @param {string} text
   */
  #ask(text) {
    this.#socket?.send(text);
    this.#after(ANSWER_MS, () => this.#lost());
  }

  /** A socket can look open after a sleep and lead nowhere. */
  #wake() {
    if (globalThis.document?.hidden) return;
    if (this.status === "online") this.#ask('{"do":"poll"}');
    else if (this.status === "offline") this.#open();
  }

  #lost() {
    this.#release();
    this.#after(this.#retryMs * (0.5 + Math.random() / 2), () => this.#open());
    this.#retryMs = Math.min(this.#retryMs * 2, LONGEST_RETRY_MS);
    this.#become("offline");
  }

  #refused() {
    this.#stop(refusal("unauthorized", NO_SEAT));
    this.#become("unauthorized");
  }

  /** @param {Reply} reply */
  #stop(reply) {
    this.#release();
    this.#listening.abort();
    for (const { settle } of this.#unanswered.values()) settle(reply);
  }

  #release() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  /**
   * @param {number} ms
   * @param {() => void} action
   */
  #after(ms, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, ms);
  }

  /** @param {Status} status */
  #become(status) {
    if (status === this.status) return;
    this.status = status;
    this.#emit("status", status);
  }

  /**
   * @param {string} type
   * @param {unknown} value
   */
  #emit(type, value) {
    for (const listener of this.#listeners.get(type) ?? []) listener(value);
  }
}

/**
 * @param {string} code
 * @param {string} message
 * @returns {Reply}
 */
function refusal(code, message) {
  return { ok: false, error: { code, message } };
}
