const address = "ADDRESS";
const { Client } = await import(`${address}/vtt/shared/client.js`);

const client = new Client({ address, token: "WATCHER_TOKEN" });
client.on("view", () => console.log(client.view.turn?.name ?? "Nobody's turn")).connect();
// With a player's token or the GM's: await client.send("next", { at: client.view.turn.at });
