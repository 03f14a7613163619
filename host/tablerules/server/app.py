"""The app factory."""

from importlib import import_module
from pkgutil import iter_modules

from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException

from tablerules.api.errors import CommandError
from tablerules.hosting.requests import MOST_BYTES, refusal
from tablerules.server import routes
from tablerules.server.context import json_response
from tablerules.server.rooms import Rooms
from tablerules.server.wire import SOCKET_OPTIONS

# No cookies are used and a table needs a token, so another origin gains nothing by calling.
_ALWAYS = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Expose-Headers": "ETag",
    "X-Content-Type-Options": "nosniff",
}
_PREFLIGHT = {
    "Access-Control-Allow-Headers": "Authorization, Content-Type, If-None-Match",
    "Access-Control-Allow-Methods": "GET, POST, PUT",
    "Access-Control-Max-Age": "7200",
}


def create_app(rooms: Rooms) -> Flask:
    app = Flask(__name__, static_folder=None)
    # A chunked body is cut off at this limit, and the extra byte shows that it was.
    app.config["MAX_CONTENT_LENGTH"] = MOST_BYTES + 1
    app.config["SOCK_SERVER_OPTIONS"] = SOCKET_OPTIONS
    app.extensions["tablerules"] = rooms
    for module in iter_modules(routes.__path__):
        app.register_blueprint(import_module(f"{routes.__name__}.{module.name}").blueprint)
    app.register_error_handler(CommandError, _refuse)
    app.register_error_handler(HTTPException, _explain)
    app.after_request(_add_headers)
    return app


def _refuse(error: CommandError) -> Response:
    return json_response(refusal(error), error.status)


def _explain(error: HTTPException) -> Response:
    code = "too-large" if error.code == 413 else error.name.lower().replace(" ", "-")
    body = {"ok": False, "error": {"code": code, "message": error.description}}
    response = json_response(body, error.code or 500)
    response.headers.extend(header for header in error.get_headers() if header[0] == "Allow")
    return response


def _add_headers(response: Response) -> Response:
    response.headers.update(_ALWAYS | _PREFLIGHT if request.method == "OPTIONS" else _ALWAYS)
    if "Upgrade" in request.headers:
        # The server ends such a connection, and the client must not send its next request on it.
        response.headers["Connection"] = "close"
    return response
