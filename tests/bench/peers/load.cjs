// The one load client. It reads a job as JSON on standard input and prints its timings as JSON,
// then stays connected. It never parses a view, so that it is not the bottleneck.
const fs = require("node:fs");
const { setTimeout: sleep } = require("node:timers/promises");
const WebSocket = require("ws");

const job = JSON.parse(fs.readFileSync(0, "utf8"));
const startsWith = (data, text) => data.toString("latin1", 0, text.length) === text;

const plain = {
  path: "/api/v1/feed",
  open(socket, seat, push) {
    socket.send(JSON.stringify({ do: "hello", token: seat ?? "watcher", push }));
    if (!push) socket.send('{"do":"poll"}');
  },
  isView(data) {
    if (startsWith(data, '{"type":"view"')) return true;
    if (data.includes('"ok":false')) throw new Error(data.toString());
    return false;
  },
  command: (n) => JSON.stringify({ ...job.commands[n % job.commands.length], id: `${job.run}-${n}` }),
};

const emit = (...args) => `42/table,${JSON.stringify(args)}`;
const socketIo = {
  path: "/socket.io/?EIO=4&transport=websocket",
  open() {},
  isView(data, socket, seat) {
    if (startsWith(data, '42/table,["update"') || startsWith(data, '42/table,["sync"')) return true;
    if (startsWith(data, "0")) socket.send("40/table,");
    if (startsWith(data, "2")) socket.send("3");
    if (startsWith(data, "40")) socket.send(emit("sync", job.run, seat, null, 7));
    return false;
  },
  command(n) {
    const action = { type: "MAKE_MOVE", payload: { type: "next", args: [], playerID: "0" } };
    return emit("update", action, n, job.run, "0");
  },
};

const dialect = job.kind.endsWith(".io") ? socketIo : plain;

// Resolves once the socket has its first view. Later views go to `onView`.
function connect(seat, onView, push = true) {
  const address = `ws://127.0.0.1:${job.port}${dialect.path}`;
  const socket = new WebSocket(address, { perMessageDeflate: false, skipUTF8Validation: true });
  return new Promise((resolve) => {
    let greeted = false;
    socket.on("open", () => dialect.open(socket, seat, push));
    socket.on("close", (code) => {
      throw new Error(`the server closed a socket (${code})`);
    });
    socket.on("message", (data) => {
      if (!dialect.isView(data, socket, seat)) return;
      if (greeted) onView(data);
      greeted = true;
      resolve(socket);
    });
  });
}

// Returns a function that sends one command and resolves when the last seat has its view.
async function seatTable(seats) {
  let waiting = 0;
  let done = () => {};
  let sent = 0;
  const sockets = [];
  for (const seat of seats) sockets.push(await connect(seat, () => --waiting === 0 && done()));
  return () =>
    new Promise((resolve) => {
      const began = performance.now();
      waiting = sockets.length;
      done = () => resolve(performance.now() - began);
      sockets[0].send(dialect.command(sent++));
    });
}

async function main() {
  const tables = [];
  for (const seats of job.tables) tables.push(await seatTable(seats));
  for (let n = 0; n < job.pollers; n++) {
    const socket = await connect(job.poller, () => {}, false);
    setTimeout(() => setInterval(() => socket.send('{"do":"poll"}'), 100), n);
  }
  await sleep(300);
  const times = [];
  let began;
  await Promise.all(
    tables.map(async (command) => {
      // Each table keeps to its own beat, or one late timer would bunch them together for good.
      let due = performance.now() + job.gap * Math.random();
      for (let n = -job.warmUp; n < job.count; n++, due += job.gap) {
        if (job.gap) await sleep(Math.max(0, due - performance.now()));
        if (n === 0) began ??= performance.now();
        const took = await command();
        if (n >= 0) times.push(took);
      }
    }),
  );
  console.log(JSON.stringify({ times, seconds: (performance.now() - began) / 1000 }));
}

setTimeout(() => process.exit(1), 600_000);
main();
