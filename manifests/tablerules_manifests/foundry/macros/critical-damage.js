// Rolls a critical by the table's rule. Another macro can pass the dice:
// game.macros.getName("Critical damage").execute({ weapon: "1d8+3", extra: "2d6" })
const { api } = game.modules.get("tablerules");
const args = { who: api.idOf(actor), critical: true };
if (scope.weapon)
  await api.send("dice.damage", { ...args, weapon: scope.weapon, extra: scope.extra });
else await api.ask("dice.damage", args);
