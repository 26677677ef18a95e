"""Writing a file so that it is either as it was or complete, wherever the process dies."""

import os
import shutil
import tempfile
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path

from sfsim.storage.failures import naming_failures
from sfsim.storage.paths import temporary_path

Content = bytes | str  # text is written as UTF-8, with its line ends as they are

RETRY_PAUSES = (0.01, 0.03, 0.1, 0.3, 0.6, 1.0, 1.0)  # seconds


def write_file(path: Path, content: Content, *, sync: bool = True) -> None:
    """Write or replace a file, making its folders. Of several writers at once, the last wins.

    Without `sync` a power cut may empty the file, so leave it on unless it can be made again.
    """
    write_files({path: content}, sync=sync)


def write_files(files: Mapping[Path, Content], *, sync: bool = True) -> None:
    """As `write_file`, but no file is replaced until all are written."""
    targets = {path: Path(os.path.realpath(path)) for path in files}  # a link stays a link
    temporaries = {path: temporary_path(target) for path, target in targets.items()}
    try:
        for path, content in files.items():
            with naming_failures(path):
                _write_new(temporaries[path], content, sync)
                keep_permissions(targets[path], temporaries[path])
        for path, target in targets.items():
            with naming_failures(path, "replace"):
                patiently(partial(temporaries[path].replace, target))
    except BaseException:
        for temporary in temporaries.values():
            with suppress(OSError):
                temporary.unlink()
        raise
    if sync:
        sync_folders(targets.values())


def remove_files(paths: Iterable[Path]) -> None:
    """Only for files that sfsim wrote. One that is gone already is no fault."""
    for path in paths:
        with naming_failures(path, "remove"):
            patiently(partial(path.unlink, missing_ok=True))


def scratch_folder(purpose: str) -> Path:
    """A new folder in the system's temporary one, until `remove_scratch_folder`."""
    with naming_failures(Path(f"sfsim-{purpose}"), "make the temporary folder"):
        return Path(tempfile.mkdtemp(prefix=f"sfsim-{purpose}-"))


def remove_scratch_folder(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)


def patiently(change: Callable[[], object]) -> None:
    """Windows refuses to rename or remove a file while a reader or a virus scanner has it open."""
    for pause in RETRY_PAUSES:
        with suppress(PermissionError):
            change()
            return
        time.sleep(pause)
    change()


def keep_permissions(old: Path, new: Path) -> None:
    with suppress(OSError):  # there may be no old file, and some disks have no permissions
        shutil.copymode(old, new)


def sync_folders(changed: Iterable[Path]) -> None:
    """Make the new names of these files outlast a power cut, where the system can."""
    for folder in {path.parent for path in changed}:
        with suppress(OSError):
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)


def _write_new(path: Path, content: Content, sync: bool) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("xb") as file:
        file.write(content.encode() if isinstance(content, str) else content)
        if sync:
            file.flush()
            os.fsync(file.fileno())
