"""The pages' files, and the little that they need beyond the table itself."""

import gzip
from importlib.resources import files
from pathlib import Path

from flask import Blueprint, Response, request, send_from_directory

from tablerules.api.errors import Malformed
from tablerules.server.context import current_rooms, gm_caller, json_response

MOST_QR_BYTES = 1000

_STATIC = Path(__file__).parents[1] / "static"
_POLICY = (
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "connect-src 'self'",
    "img-src 'self' data:",
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
)
# Windows takes these from its registry, where scripts are often listed as plain text.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}

blueprint = Blueprint("pages", __name__)


@blueprint.get("/")
def page() -> Response:
    """The one page. What it shows follows from the token in the address's fragment."""
    response = _send(_STATIC, "index.html")
    response.headers["Content-Security-Policy"] = "; ".join(_POLICY)
    response.headers["Referrer-Policy"] = "no-referrer"
    return response


@blueprint.get("/static/<path:name>")
def static(name: str) -> Response:
    return _send(_STATIC, name)


@blueprint.get("/shared/<name>")
def shared(name: str) -> Response:
    """The client and the renderer, which the Foundry module uses too."""
    return _send(Path(str(files("tablerules_manifests") / "shared")), name)


@blueprint.get("/api/v1/reach")
def reach() -> Response:
    """Whether other machines can open the links that `invite` gives."""
    gm_caller()
    return json_response({"lan": current_rooms().lan})


@blueprint.post("/api/v1/qr")
def qr() -> Response:
    """The body as a QR code. A link holds a token, so it must stay out of the request's URL."""
    import segno

    gm_caller()
    if not 0 < len(text := request.get_data()) <= MOST_QR_BYTES:
        raise Malformed(f"Send a link of 1 to {MOST_QR_BYTES} bytes as the body.")
    return json_response({"image": segno.make_qr(text).svg_data_uri(light="#fff", omitsize=True)})


def _send(folder: Path, name: str) -> Response:
    response = send_from_directory(folder, name, mimetype=_TYPES.get(Path(name).suffix))
    response.vary.add("Accept-Encoding")
    if response.status_code == 200 and request.accept_encodings["gzip"]:
        response.direct_passthrough = False
        response.set_data(gzip.compress(response.get_data(), mtime=0))
        response.content_encoding = "gzip"
    return response
