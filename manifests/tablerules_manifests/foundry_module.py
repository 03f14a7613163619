"""The Foundry VTT module as files: its manifest, its zip, and its place in a data folder."""

import json
import shutil
import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from platformdirs import user_data_path

ID = "tablerules"
MANIFEST_PATH = "foundry/module.json"
ZIP_PATH = "foundry/module.zip"
_HERE = Path(__file__).parent


class CannotInstall(Exception):
    """The message says what to do."""


def manifest(downloads_url: str | None = None) -> bytes:
    """Return module.json. Given where downloads are served, Foundry can install and update it."""
    described = json.loads((_HERE / MANIFEST_PATH).read_bytes())
    if downloads_url:
        described["manifest"] = f"{downloads_url}/{MANIFEST_PATH}"
        described["download"] = f"{downloads_url}/{ZIP_PATH}"
    return json.dumps(described, indent=2).encode()


def zipped(downloads_url: str | None = None) -> bytes:
    """Return the module, with its folders side by side as they are here, so that imports hold."""
    archive = BytesIO()
    with ZipFile(archive, "w", ZIP_DEFLATED) as contents:
        contents.writestr("module.json", manifest(downloads_url))
        for path in sorted([*_HERE.glob("foundry/**/*"), *_HERE.glob("shared/**/*")]):
            if path.suffix in (".js", ".css"):
                contents.writestr(path.relative_to(_HERE).as_posix(), path.read_bytes())
    return archive.getvalue()


def usual_data_folder() -> Path:
    if sys.platform == "linux":
        return Path.home() / ".local/share/FoundryVTT"
    return user_data_path("FoundryVTT", appauthor=False)


def install(folder: Path) -> Path:
    """Put the module in a user data folder, in place of any earlier copy, and return where."""
    places = (folder / "Data/modules", folder / "modules", folder)
    modules = next((p for p in places if p.resolve().name == "modules" and p.is_dir()), None)
    if modules is None:
        raise CannotInstall(
            f"{folder} has no Data/modules folder. Give the User Data Path that Foundry's "
            "Application Configuration shows."
        )
    target = modules / ID
    if target.exists() and not (target / "foundry/main.js").is_file():
        raise CannotInstall(f"{target} holds something other than this module. Move it away.")
    # Unpacked beside its place first, so that a full disk leaves the earlier copy whole.
    with TemporaryDirectory(dir=modules) as staging, ZipFile(BytesIO(zipped())) as contents:
        contents.extractall(Path(staging, ID))
        if target.exists():
            shutil.move(target, Path(staging, "earlier"))
        shutil.move(Path(staging, ID), target)
    return target
