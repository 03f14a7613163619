await game.modules.get("tablerules").api.next();
