"""Next Turn in the Foundry module, with 40 combatants, in Chromium against the stand-in."""

from contextlib import closing
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from support.browser import chromium
from support.foundry import World, new_table
from support.server import Server
from tablerules_manifests import foundry_module

TURNS = 120
_PLAY = """async (turns) => {
  let shown;
  Hooks.on("updateCombat", () => shown?.());
  server.writes.length = 0;
  const times = [];
  while (times.length < turns) {
    const pressed = performance.now();
    await new Promise((resolve) => {
      shown = resolve;
      game.combat.nextTurn();
    });
    times.push(performance.now() - pressed);
    await new Promise((resolve) => setTimeout(resolve, 60));
  }
  return [times, server.writes.filter(({ type }) => type !== "ChatMessage").length];
}"""


def run(report):
    with TemporaryDirectory() as name, chromium() as browser:
        folder = Path(name)
        (folder / "Data/modules").mkdir(parents=True)
        foundry_module.install(folder)
        with closing(Server(folder / "companion", "pathfinder-cards")) as server:
            table = new_table(server.start(), ["card-initiative", "reshuffle"])
            with closing(World(browser, folder, table)) as world:
                gm = world.connected_gm()
                world.player("ada")
                gm.encounter("Ada", "Bo", *(f"Goblin {n}" for n in range(38)))
                gm.press("startCombat")
                times, writes = gm.run(_PLAY, TURNS)
                turns = len(gm.starts) - 1
    measure = "Next Turn to the tracker's update, 40 combatants"
    report(f"{measure}, median", median(times), "ms", at_most=50)
    report(f"{measure}, 95th percentile", quantiles(times, n=20)[-1], "ms", at_most=50)
    report("Writes to the encounter for each turn", writes / turns, "", at_most=1)
