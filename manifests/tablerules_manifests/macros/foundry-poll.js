// Asks tablerules once for the order, and posts it to chat.
const address = "ADDRESS";
const watcherToken = "WATCHER_TOKEN"; // Players can read macros: never put the GM's token here.

const socket = new WebSocket(`${address.replace(/^http/, "ws")}/api/v1/feed`);
socket.onerror = () => ui.notifications.error("tablerules cannot be reached.");
socket.onopen = () => {
  socket.send(JSON.stringify({ do: "hello", token: watcherToken, push: false }));
  socket.send(JSON.stringify({ do: "poll" }));
};
socket.addEventListener("message", ({ data }) => {
  const { view, error } = JSON.parse(data);
  if (error) ui.notifications.error(error.message);
  if (!view) return;
  socket.close();
  let rows = "";
  for (const { slot, name, label } of view.order) {
    // A word joiner keeps Foundry from making a roll or a link of what is in brackets.
    const text = foundry.utils.escapeHTML(`${name} ${label}`.trim()).replaceAll("[", "\u2060[");
    rows += slot === view.turn?.slot ? `<li><b>${text}</b></li>` : `<li>${text}</li>`;
  }
  const content = view.phase === "idle" ? "No fight is on." : `Round ${view.round}<ol>${rows}</ol>`;
  ChatMessage.create({ content, speaker: { alias: "tablerules" } });
});
