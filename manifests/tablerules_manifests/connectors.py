"""What the companion hands to other programs: downloads, and scripts with the address filled in.

A script that other people can read gets the watchers' token, which only reads what is public.
"""

import json
import re
import shlex
from collections.abc import Callable
from pathlib import Path
from urllib.parse import quote

from tablerules_manifests import foundry_module

DOWNLOADS = "vtt"
_CLIENT_PATH = "shared/client.js"
_HERE = Path(__file__).parent


def download(path: str, address: str) -> tuple[bytes, str] | None:
    """Return the bytes and media type of one of the files that anyone may fetch."""
    match path:
        case foundry_module.MANIFEST_PATH:
            return foundry_module.manifest(f"{address}/{DOWNLOADS}"), "application/json"
        case foundry_module.ZIP_PATH:
            return foundry_module.zipped(f"{address}/{DOWNLOADS}"), "application/zip"
    if path == _CLIENT_PATH:
        return (_HERE / path).read_bytes(), "text/javascript"
    return None


def connectors(address: str, gm_token: str, watcher_token: str) -> list[dict[str, str]]:
    downloads = f"{address}/{DOWNLOADS}"
    values = {"ADDRESS": address, "GM_TOKEN": gm_token, "WATCHER_TOKEN": watcher_token}

    def script(name: str) -> str:
        path = _HERE / "macros" / name
        literal = _LITERALS[path.suffix]
        template = path.read_text(encoding="utf-8")
        return re.sub(f'"({"|".join(values)})"', lambda found: literal(values[found[1]]), template)

    public = "It holds only the watchers' token, so players may safely read it."
    return [
        {
            "title": "Foundry VTT: install the module",
            "instructions": "In Add-on Modules, choose Install Module and paste this manifest URL. "
            "If Foundry runs on another machine, unpack the zip as Data/modules/tablerules.",
            "text": f"{downloads}/{foundry_module.MANIFEST_PATH}",
            "url": f"{downloads}/{foundry_module.ZIP_PATH}",
        },
        {
            "title": "Foundry VTT: connect the module",
            "instructions": "Enable the module in your world, press Connect in the combat tracker "
            "and paste this link. It is the GM's: keep it out of chat and macros.",
            "text": f"{address}/#{gm_token}",
        },
        {
            "title": "Foundry VTT macro: show the order",
            "instructions": f"A script macro that needs no module. {public}",
            "text": script("foundry-poll.js"),
        },
        {
            "title": "Foundry VTT macro: announce every turn",
            "instructions": f"A script macro that needs no module; run it again to stop. {public}",
            "text": script("foundry-subscribe.js"),
        },
        {
            "title": "MapTool macro: copy the order",
            "instructions": "Turn on Enable External Macro Access in Preferences, and paste this "
            "into a button in the Global panel. It matches tokens by name.",
            "text": script("maptool-order.mtscript"),
        },
        {
            "title": "MapTool macro: next turn",
            "instructions": "It holds the GM's token. Put it only in the Global panel, which stays "
            "on your computer, and never in a campaign or on a token.",
            "text": script("maptool-next.mtscript"),
        },
        {
            "title": "Tabletop Simulator",
            "instructions": "Paste this into the Global script. To use !next, the host first says "
            "!gm and the GM's link in chat, since a saved game must not hold that link.",
            "text": script("tabletop-simulator.lua"),
        },
        {
            "title": "JavaScript",
            "instructions": "The client that the pages and the Foundry module use. It reconnects, "
            "and retries commands safely. This example holds the watchers' token.",
            "text": script("client-example.js"),
            "url": f"{downloads}/{_CLIENT_PATH}",
        },
        {
            "title": "curl",
            "instructions": "Reads the view, then ends the turn. It holds the GM's token.",
            "text": script("curl.sh"),
        },
    ]


def _lua_literal(text: str) -> str:
    escaped = re.sub(r'["\\\x00-\x1f]', lambda found: f"\\{ord(found[0]):03}", text)
    return f'"{escaped}"'


def _maptool_literal(text: str) -> str:
    # MapTool looks for brackets, commas and semicolons before it looks for quotes.
    return f'decode("{quote(text, safe=":/")}")'


_LITERALS: dict[str, Callable[[str], str]] = {
    ".js": json.dumps,
    ".lua": _lua_literal,
    ".mtscript": _maptool_literal,
    ".sh": shlex.quote,
}
