"""Where compiled kernels are kept between processes.

numba's own cache watches only the file of the cached function, so it would run stale code after
an edit to a callee. Here a kernel's folder is named after a hash of every source that its module
imports. numba also trusts whatever it finds, so a folder is used only if its checksum matches.
"""

import hashlib
import os
import re
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

import platformdirs
from filelock import FileLock

_ROOT = Path(__file__).parents[2]
_IMPORT = re.compile(rb"^(?:from|import) (sfsim[\w.]*)(?: import (\([^)]*\)|.*))?", re.MULTILINE)
_CHECKSUM = "checksum"
LOCK_WAIT_SECONDS = 60.0


def cache_folder(function: Callable[..., Any], settings: str) -> Path | None:
    """The first writable place for an entry point, or None to compile in every process."""
    module = Path(function.__code__.co_filename)
    digest = hashlib.sha256(b"".join(sorted(map(_read, _sources_of(module)))))
    # numba would compile again, unannounced, for any of these.
    digest.update(ascii([settings, sys.version, module, module.stat().st_mtime]).encode())
    name = f"{function.__name__}-{digest.hexdigest()[:16]}"
    user = os.getuid() if hasattr(os, "getuid") else None
    for root in (
        os.environ.get("SFSIM_CACHE_DIR") or os.environ.get("NUMBA_CACHE_DIR"),
        platformdirs.user_cache_dir("sfsim"),
        Path(tempfile.gettempdir(), f"sfsim-cache-{user}"),
    ):
        if root and _is_usable(Path(root), name, user):
            return Path(root, name)
    return None


@contextmanager
def opened(folder: Path) -> Iterator[bool]:
    """Whether the folder holds a sound kernel. If not, it is emptied, to be filled meanwhile.

    The lock only spares other processes from compiling the same kernel, as numba replaces each
    file whole. So if its holder is stuck, or the disk has no locks, we go on without it.
    """
    with ExitStack() as stack:
        if not _is_sound(folder):
            with suppress(OSError):
                lock = FileLock(folder / "lock", LOCK_WAIT_SECONDS, fallback_to_soft=False)
                stack.enter_context(lock)
        is_sound = _is_sound(folder)
        for path in [] if is_sound else _kernel_files(folder):
            path.unlink(missing_ok=True)
        yield is_sound
        if not is_sound and _kernel_files(folder):
            with suppress(OSError):
                (folder / _CHECKSUM).write_bytes(_checksum(folder))


def _is_sound(folder: Path) -> bool:
    try:
        return (folder / _CHECKSUM).read_bytes() == _checksum(folder)
    except OSError:
        return False


def _kernel_files(folder: Path) -> list[Path]:
    return sorted(folder.glob("*/*.nb[ci]"))


def _checksum(folder: Path) -> bytes:
    content = b"".join(path.read_bytes() for path in _kernel_files(folder))
    return hashlib.sha256(content).hexdigest().encode()


def _is_usable(root: Path, name: str, user: int | None) -> bool:
    try:
        root.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Cached kernels are code, so another user's folder is not trusted.
        if user is not None and root.stat().st_uid not in (user, 0):
            return False
        (root / name).mkdir(exist_ok=True)
        tempfile.TemporaryFile(dir=root / name).close()
    except OSError:
        return False
    return True


def _sources_of(module: Path) -> set[Path]:
    found, waiting = set(), [module]
    while waiting:
        if (source := waiting.pop()) not in found:
            found.add(source)
            waiting += _imports_of(source)
    return found


@cache
def _imports_of(source: Path) -> list[Path]:
    paths = []
    for module, names in _IMPORT.findall(_read(source)):
        path = _ROOT.joinpath(*module.decode().split("."))
        paths.append(path)
        if path.is_dir():
            paths += [path / name.decode() for name in re.findall(rb"\w+", names)]
    files = (path / "__init__.py" if path.is_dir() else path.with_suffix(".py") for path in paths)
    return [file for file in files if file.is_file()]


@cache
def _read(source: Path) -> bytes:
    return source.read_bytes()
