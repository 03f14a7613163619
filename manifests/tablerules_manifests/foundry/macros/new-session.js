const content =
  "<p>Start a new game session? Interrupts are refilled and hands are dealt again.</p>";
if (
  await foundry.applications.api.DialogV2.confirm({ window: { title: "New session" }, content })
) {
  await game.modules.get("tablerules").api.send("new-session");
}
