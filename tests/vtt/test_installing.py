"""The three ways to install the Foundry module."""

import json
from importlib.metadata import version
from io import BytesIO
from zipfile import ZipFile

from support.server import tablerules


def test_the_manifest_url_leads_to_a_zip_of_the_whole_module(companion):
    manifest = companion.http.get(f"{companion.url}/vtt/foundry/module.json").json()
    assert (manifest["id"], manifest["version"]) == ("tablerules", version("tablerules"))
    assert manifest["title"]
    assert manifest["description"]
    assert companion.http.get(manifest["manifest"]).json() == manifest

    contents = ZipFile(BytesIO(companion.http.get(manifest["download"]).content))
    assert json.loads(contents.read("module.json")) == manifest
    needed = {*manifest["esmodules"], *manifest["styles"], "shared/client.js"}
    assert needed <= set(contents.namelist())
    assert companion.http.get(f"{companion.url}/vtt/connectors.py").status_code == 404


def test_the_command_installs_and_replaces_an_earlier_copy(tmp_path):
    modules = tmp_path / "Data/modules"
    modules.mkdir(parents=True)
    assert tablerules("install-foundry", tmp_path).returncode == 0
    (modules / "tablerules/stale.js").touch()
    assert "Restart Foundry" in tablerules("install-foundry", tmp_path / "Data").stdout
    assert [path.name for path in modules.iterdir()] == ["tablerules"]
    names = sorted(path.name for path in (modules / "tablerules").iterdir())
    assert names == ["foundry", "module.json", "shared"]


def test_the_command_destroys_nothing_that_is_not_the_modules(tmp_path):
    assert "User Data Path" in tablerules("install-foundry", tmp_path).stderr
    notes = tmp_path / "Data/modules/tablerules/notes.txt"
    notes.parent.mkdir(parents=True)
    notes.write_text("mine")
    assert "Move it away" in tablerules("install-foundry", tmp_path).stderr
    assert "Cannot write" in tablerules("install-foundry", "--zip", notes).stderr
    assert notes.read_text() == "mine"


def test_the_command_writes_a_zip_for_a_hosted_game(tmp_path):
    tablerules("install-foundry", "--zip", tmp_path / "module.zip")
    with ZipFile(tmp_path / "module.zip") as contents:
        assert json.loads(contents.read("module.json"))["id"] == "tablerules"
