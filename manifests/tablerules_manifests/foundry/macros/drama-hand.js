// Shows the cards of the selected token, or else of your character, ready to play.
const { api } = game.modules.get("tablerules");
await api.open(api.idOf(actor));
