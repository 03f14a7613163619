// Hooks, helpers and the connection to the stand-in's server.

const listeners = new Map();

export const Hooks = {
  on: (name, listener) => listeners.set(name, [...(listeners.get(name) ?? []), listener]),
  once: (name, listener) => Hooks.on(name, listener),
  callAll(name, ...args) {
    for (const listener of listeners.get(name) ?? []) listener(...args);
  },
  // Nothing is awaited, so an async listener cannot cancel.
  call: (name, ...args) =>
    (listeners.get(name) ?? []).every((listener) => listener(...args) !== false),
};

export const element = (tag, props) => Object.assign(document.createElement(tag), props);

export class Collection extends Map {
  [Symbol.iterator] = () => this.values();
  filter = (test) => [...this].filter(test);
  find = (test) => [...this].find(test);
  some = (test) => [...this].some(test);
  map = (change) => [...this].map(change);
}

export const utils = {
  randomID: () =>
    crypto
      .getRandomValues(new Uint8Array(8))
      .reduce((id, n) => id + n.toString(16).padStart(2, "0"), ""),
  getProperty: (object, path) => path.split(".").reduce((inner, key) => inner?.[key], object),
  escapeHTML: (text) => text.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`),
};

Number.isNumeric = (value) =>
  !Array.isArray(value) && value !== null && value !== "" && !Number.isNaN(+value);
Math.clamp = (value, least, most) => Math.min(most, Math.max(least, value));

/** Objects merge, and arrays are replaced. */
export function merge(into, changes) {
  for (const [key, value] of Object.entries(changes)) {
    const nested = value?.constructor === Object && into[key]?.constructor === Object;
    into[key] = nested ? merge(into[key], value) : structuredClone(value);
  }
  return into;
}

const user = new URLSearchParams(location.search).get("user");
const socket = new WebSocket(`${location.origin.replace("http", "ws")}/socket?${user}`);
const unanswered = new Map();

export const server = {
  /** Every message that this browser was sent. */
  received: [],
  /** Every change that this browser asked for. */
  writes: [],
  handlers: {},
  join: () => (socket.readyState ? socket.send("") : socket.addEventListener("open", server.join)),
  send: (message) => socket.send(JSON.stringify(message)),
  change(request) {
    const id = utils.randomID();
    server.writes.push(request);
    server.send({ ...request, kind: "change", id });
    return new Promise((resolve, reject) => unanswered.set(id, { resolve, reject }));
  },
};

socket.onmessage = ({ data }) => {
  server.received.push(data);
  const message = JSON.parse(data);
  if (message.error) return unanswered.get(message.id).reject(new Error(message.error));
  server.handlers[message.kind](message);
  unanswered.get(message.id)?.resolve();
};
