const { api } = game.modules.get("tablerules");
ui.notifications.info(foundry.utils.escapeHTML(api.whoseTurn()));
