// Announces every tablerules turn in chat, until it is run again or the page is reloaded.
const address = "ADDRESS";
const watcherToken = "WATCHER_TOKEN"; // Players can read macros: never put the GM's token here.

function listen() {
  if (feed.stopped) return;
  const socket = new WebSocket(`${address.replace(/^http/, "ws")}/api/v1/feed`);
  feed.socket = socket;
  socket.onopen = () => socket.send(JSON.stringify({ do: "hello", token: watcherToken }));
  socket.onclose = ({ code }) => {
    if (feed.stopped) return;
    if (!feed.warned) ui.notifications.warn("tablerules cannot be reached, or refuses the token.");
    feed.warned = true;
    if (code !== 4401) setTimeout(listen, 2000);
  };
  socket.onmessage = ({ data }) => {
    const { view } = JSON.parse(data);
    if (!view?.turn || view.turn.at === feed.at) return;
    Object.assign(feed, { at: view.turn.at, warned: false });
    const text = `Round ${view.round}: ${view.turn.name} ${view.turn.label}`.trim();
    // A word joiner keeps Foundry from making a roll or a link of what is in brackets.
    const content = foundry.utils.escapeHTML(text).replaceAll("[", "\u2060[");
    ChatMessage.create({ content, speaker: { alias: "tablerules" } });
  };
}

// A macro's variables vanish after each run, so what must last is kept on the window.
const running = window.tablerulesFeed;
const feed = running ?? {};
window.tablerulesFeed = running ? undefined : feed;
feed.stopped = Boolean(running);
feed.socket?.close();
listen();
ui.notifications.info(running ? "No longer announcing turns." : "Announcing turns.");
