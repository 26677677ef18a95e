"""Reaching a Dask scheduler. Dask is optional, and is imported only when one is asked for."""

import atexit
import logging
import re
import time
from concurrent.futures import wait
from contextlib import suppress
from importlib.util import find_spec
from pkgutil import resolve_name
from threading import Lock
from typing import TYPE_CHECKING

from sfsim.errors import InputError, PlayError
from sfsim.runs.background import POLL_SECONDS, in_background
from sfsim.text.wording import quoted
from sfsim.version import __version__

if TYPE_CHECKING:
    from distributed import Client

SECONDS_TO_CONNECT = 5
PATIENCE_SECONDS = 60  # with a cluster that has no worker, or a scheduler that says nothing
# Given to `resolve_name`, it asks any process its version, whatever sfsim that has or lacks.
VERSION = "sfsim.version:__version__"

_ADDRESS = re.compile(r"(?:(?:tcp|tls|ws|wss)://)?(?:[\w.-]+|\[[\da-fA-F:.]+\]):(\d{1,5})/?")
_clients: dict[str, "Client"] = {}
_connecting = Lock()


def check_address(address: object) -> None:
    """Refuse what cannot work, without touching the network."""
    match = _ADDRESS.fullmatch(address) if isinstance(address, str) else None
    if match is None or not 0 < int(match[1]) < 2**16:
        raise InputError(
            "--scheduler takes the address that dask scheduler prints, such as tcp://HOST:8786, "
            f"not {quoted(address)}."
        )
    if find_spec("distributed") is None:
        raise InputError(
            "--scheduler needs Dask, which is not installed. Install sfsim with its cluster "
            "extra, or run: pip install 'dask[distributed]'"
        )


def connect(address: str) -> "Client":
    """This process's one client of that scheduler, so that a second run costs no handshake."""
    with _connecting:
        if address in _clients and _clients[address].status != "running":
            _close(_clients.pop(address))
        if address not in _clients:
            _clients[address] = _open_in_time(address)
        return _clients[address]


def disconnect() -> None:
    while _clients:
        _close(_clients.popitem()[1])


def lost_scheduler(address: str) -> PlayError:
    return PlayError(f"Lost the Dask scheduler at {address}.")


def version_fault(found: object) -> str | None:
    """What is wrong with a process's answer to `VERSION`."""
    if isinstance(found, ImportError):
        return "has no sfsim"
    return None if found == __version__ else f"has sfsim {found}"


def _close(client: "Client") -> None:
    """Quietly: Dask logs a traceback for a client that is closed while it tries to reconnect."""
    log = logging.getLogger("distributed.client")
    was_disabled, log.disabled = log.disabled, True
    with suppress(OSError):
        client.close(timeout=1)
    log.disabled = was_disabled


def _open_in_time(address: str) -> "Client":
    """Dask's own timeout ends with the handshake, and a scheduler may freeze after it."""
    import distributed  # noqa: F401

    atexit.register(disconnect)  # after Dask's own handlers, so that it runs before them
    opening = in_background(lambda: _open_client(address))
    deadline = time.monotonic() + PATIENCE_SECONDS
    while wait([opening], POLL_SECONDS).not_done:
        if time.monotonic() > deadline:
            raise lost_scheduler(address)
    return opening.result()


def _open_client(address: str) -> "Client":
    from distributed import Client

    try:
        client = Client(address, timeout=SECONDS_TO_CONNECT, set_as_default=False, name="sfsim")
    except OSError:
        raise InputError(
            f"No Dask scheduler answered at {address} within {SECONDS_TO_CONNECT} s. Check the "
            "address, and that dask scheduler is running there."
        ) from None
    except Exception as error:  # such as TLS without certificates, or another Dask's protocol
        raise InputError(f"Cannot use the Dask scheduler at {address}: {error}") from None
    try:
        found = client.run_on_scheduler(resolve_name, VERSION)
    except ImportError as error:
        found = error
    except OSError:
        _close(client)
        raise lost_scheduler(address) from None
    if fault := version_fault(found):
        _close(client)
        raise InputError(
            f"The scheduler at {address} {fault}. It reads each task that it passes on, so "
            f"install sfsim {__version__} there and restart it."
        )
    return client
