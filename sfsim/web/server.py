"""Listening on the loopback address."""

import logging
import socket
from contextlib import suppress

from waitress import create_server, wasyncore

from sfsim.errors import InputError
from sfsim.web.app import create_app
from sfsim.web.site import Site

LOOPBACK, USUAL_PORT = "127.0.0.1", 8642
_PORTS_TRIED = 20
_THREADS = 8
LARGEST_REQUEST = 8 * 2**20  # api.js says so before it sends more


def listen(port: int | None) -> socket.socket:
    """With no port, the usual one or the next that is free, so that old tabs find a new server."""
    if port is None:
        for each in range(USUAL_PORT, USUAL_PORT + _PORTS_TRIED):
            with suppress(InputError):
                return listen(each)
    try:
        return socket.create_server((LOOPBACK, port or 0))
    except OSError as error:
        cause = "not allowed" if isinstance(error, PermissionError) else "in use"
        raise InputError(
            f"Port {port} is {cause}. Give another --port, or leave it out to take a free one."
        ) from None


class Server:
    def __init__(self, site: Site, listening: socket.socket) -> None:
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a page's files come at once
        self._port, self._tokens = listening.getsockname()[1], site.tokens
        self._channels: dict[int, object] = {}
        self._server = create_server(
            create_app(site),
            self._channels,
            sockets=[listening],
            threads=_THREADS,
            max_request_body_size=LARGEST_REQUEST,
        )

    def address(self, *, for_one_visit: bool = False) -> str:
        token = self._tokens.for_one_visit() if for_one_visit else self._tokens.lasting
        return f"http://{LOOPBACK}:{self._port}/?token={token}"

    def run(self) -> None:
        self._server.run()
        self._server.task_dispatcher.shutdown()

    def stop(self) -> None:
        """From another thread. The loop ends once it has closed all that it watches."""
        self._server.trigger.pull_trigger(lambda: wasyncore.close_all(self._channels))
