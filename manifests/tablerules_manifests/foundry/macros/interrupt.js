// Plays an interrupt card for the selected token, or else for your character.
const { api } = game.modules.get("tablerules");
await api.send("interrupts.play", { who: api.idOf(actor), at: api.view?.turn?.at });
