"""Keeping other sites out: a browser lets any page send requests to this machine."""

import re

from flask import Response, abort, request

_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:\d{1,5})?", re.IGNORECASE)
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


def refuse_strangers() -> None:
    """Any port will do in the host, so that a forwarded one works."""
    host = request.headers.get("Host", "")
    if not _OWN_HOST.fullmatch(host):
        abort(403, "sfsim answers only at 127.0.0.1 and localhost.")
    is_other_origin = request.headers.get("Origin", f"http://{host}") != f"http://{host}"
    is_from_elsewhere = request.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin")
    if is_other_origin or (is_from_elsewhere and request.path != "/"):  # a link to the page is fine
        abort(403, "sfsim answers only its own page.")


def add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response
