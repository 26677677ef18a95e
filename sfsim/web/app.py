"""The Flask application: the page's files, the API, and how errors are answered."""

import mimetypes

from flask import Flask
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from sfsim.errors import InputError, PlayError
from sfsim.web.guard import add_headers, refuse_strangers
from sfsim.web.refusals import MissingError, StaleError
from sfsim.web.routes import analysis, boards, games, positions
from sfsim.web.site import EXTENSION, Site

_STATUSES = {StaleError: 409, MissingError: 404, InputError: 400, PlayError: 500, OSError: 500}


def create_app(site: Site) -> Flask:
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may call it plain text
    app = Flask(__name__, static_folder="page")
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.extensions[EXTENSION] = site
    app.before_request(refuse_strangers)
    app.before_request(site.tokens.admit)
    app.after_request(add_headers)
    app.add_url_rule("/", "page", lambda: app.send_static_file("index.html"))
    for module in (boards, games, analysis, positions):
        app.register_blueprint(module.routes, url_prefix="/api")
    for kind in (*_STATUSES, HTTPException, RecursionError):
        app.register_error_handler(kind, _explain)
    return app


def _explain(error: Exception) -> tuple[dict[str, str], int]:
    if isinstance(error, RequestEntityTooLarge):  # the server has refused too many bytes already
        return {"error": "That is too many files. Choose only those of one edition."}, 413
    if isinstance(error, RecursionError):
        return {"error": "The request is nested too deeply. Reload the page."}, 400
    if isinstance(error, HTTPException):
        return {"error": error.description or error.name}, error.code or 500
    return {"error": str(error)}, next(
        n for kind, n in _STATUSES.items() if isinstance(error, kind)
    )
