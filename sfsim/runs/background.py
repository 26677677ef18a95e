"""Keeping Ctrl-C prompt and harmless while compiled code runs."""

import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from typing import TypeVar

Outcome = TypeVar("Outcome")

POLL_SECONDS = 0.1
_THREAD_NAME = "sfsim-background"


def in_background(work: Callable[[], Outcome]) -> Future[Outcome]:
    """Start work on a thread that, unlike a pool's, does not keep the process from ending."""
    future: Future[Outcome] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    future.set_running_or_notify_cancel()
    threading.Thread(target=run, name=_THREAD_NAME, daemon=True).start()
    return future


def outcome_of(future: Future[Outcome]) -> Outcome:
    """Wait in short spells, since one long wait would not hear Ctrl-C."""
    while not future.done():
        wait([future], POLL_SECONDS)
    return future.result()


def is_busy() -> bool:
    """Whether any work started by `in_background` is still going."""
    return any(thread.name == _THREAD_NAME for thread in threading.enumerate())


def compiling(work: Callable[[], Outcome]) -> Outcome:
    """Do work that may compile kernels: in the background, as the compiler is deaf to Ctrl-C."""
    return outcome_of(in_background(work))


@contextmanager
def deferred_interrupt() -> Iterator[threading.Event]:
    """The first Ctrl-C only sets the event, and is raised at the end. A second is immediate."""
    interrupted = threading.Event()
    is_main = threading.current_thread() is threading.main_thread()
    if not is_main or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield interrupted
        return

    def note(*_: object) -> None:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        interrupted.set()

    signal.signal(signal.SIGINT, note)
    try:
        yield interrupted
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    if interrupted.is_set():
        raise KeyboardInterrupt
