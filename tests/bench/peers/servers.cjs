// `node servers.cjs KIND FOLDER` serves the views in FOLDER/views.json, and prints its port.
// Those are real tablerules views, so every peer sends each seat as much as tablerules does.
const fs = require("node:fs");
const http = require("node:http");
const path = require("node:path");

const [kind, folder] = process.argv.slice(2);
const views = JSON.parse(fs.readFileSync(path.join(folder, "views.json"), "utf8"));
const LOOPBACK = { host: "127.0.0.1", port: 0 };

function ready(server) {
  console.log(server.address().port);
}

// The state is the GM's view. Another seat's is cut from it, with that seat's own combatants.
const shared = Object.keys(views.watcher).filter((key) => key !== "combatants");
function viewFor(state, seat) {
  if (seat === "0") return state;
  const { combatants } = views.seats[seat] ?? views.watcher;
  return { ...Object.fromEntries(shared.map((key) => [key, state[key]])), combatants };
}

// What the two servers with no rules do for a command: count it, and sync it to disk.
function tableWithNoRules() {
  const state = views.seats[0];
  const file = fs.openSync(path.join(folder, "state.json"), "w");
  return {
    state,
    advance() {
      state.rev += 1;
      fs.writeSync(file, JSON.stringify(state), 0);
      fs.fdatasyncSync(file);
    },
  };
}

const servers = {
  async "boardgame.io"() {
    const { Server, FlatFile } = require("boardgame.io/server");
    const game = {
      name: "table",
      setup: () => views.seats[0],
      playerView: ({ G, playerID }) => viewFor(G, playerID),
      turn: { order: { first: () => 0, next: () => 0 } },
      moves: {
        next({ G, events }) {
          G.rev += 1;
          events.endTurn();
        },
      },
    };
    const db = new FlatFile({ dir: path.join(folder, "matches"), logging: false });
    ready((await Server({ games: [game], db, origins: [] }).run({ port: LOOPBACK })).appServer);
  },

  "socket.io"() {
    const table = tableWithNoRules();
    const server = http.createServer();
    const room = new (require("socket.io").Server)(server).of("/table");
    const seats = new Set();
    room.on("connection", (socket) => {
      socket.on("sync", (_match, seat) => {
        seats.add(seat ?? "watcher");
        socket.join(seat ?? "watcher");
        socket.emit("sync", viewFor(table.state, seat));
      });
      socket.on("update", () => {
        table.advance();
        for (const seat of seats) room.to(seat).emit("update", viewFor(table.state, seat));
      });
    });
    server.listen(LOOPBACK, () => ready(server));
  },

  ws() {
    const table = tableWithNoRules();
    const server = new (require("ws").WebSocketServer)(LOOPBACK, () => ready(server));
    const seats = new Map();
    const encode = (seat) =>
      Buffer.from(JSON.stringify({ type: "view", view: viewFor(table.state, seat) }));
    server.on("connection", (socket) => {
      socket.on("message", (data) => {
        const message = JSON.parse(data);
        if (message.do === "hello") {
          if (!seats.has(message.token)) seats.set(message.token, []);
          seats.get(message.token).push(socket);
          socket.send(encode(message.token), { binary: false });
          return;
        }
        table.advance();
        for (const [seat, sockets] of seats) {
          const view = encode(seat);
          for (const each of sockets) each.send(view, { binary: false });
        }
      });
    });
  },
};

servers[kind]();
