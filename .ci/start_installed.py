"""Run an installed tablerules as a user would, with only what its wheel brought."""

import json
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

TABLERULES = Path(sys.executable).with_name("tablerules")

for arguments in (
    "rules",
    "init drama-table",
    "check drama-table",
    "odds drama-table --party party.yaml --fights 20 --html odds.html",
    "new-plugin omens",
):
    subprocess.run([TABLERULES, *arguments.split()], check=True, stdout=subprocess.DEVNULL)

serve = [TABLERULES, "serve", "--json", "--port", "0", "--data", "data"]
with subprocess.Popen(serve, stdout=subprocess.PIPE) as server:
    try:
        links = json.loads(server.stdout.readline())

        def get(path):
            headers = {"Authorization": f"Bearer {links['gm_token']}"}
            request = Request(f"{links['url']}/{path}", headers=headers)
            return build_opener(ProxyHandler({})).open(request).read()

        assert json.loads(get("api/v1/view"))["round"] == 1
        assert b"<html" in get("")
        assert json.loads(get("api/v1/connectors"))["connectors"]
    finally:
        server.terminate()
print("The wheel runs.")
