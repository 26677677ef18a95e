"""--overwrite and --resume, for a run and for a folder of runs.

A replacement is played in a hidden folder, and swapped in only when it is complete.
"""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from sfsim.errors import InputError, OtherGamesError
from sfsim.runs.manifest import MANIFEST, read_manifest
from sfsim.runs.progress import Progress
from sfsim.storage import WriteError, discard_staged, locked, staging_folder, swap_in

Play = Callable[[Path], object]  # plays whatever a folder lacks
OwnFiles = Callable[[Path], list[Path]]  # what a replacement removes from a folder


def play_into(
    folder: Path, play: Play, own_files: OwnFiles, *, overwrite: bool, progress: Progress
) -> None:
    """Without `overwrite`, go on with what the folder holds.

    If that is other games, go on with an unfinished replacement, should it be these.
    """
    with locked(folder):
        if overwrite and own_files(folder):
            discard_staged(folder)
            _replace(folder, play, own_files, is_resumed=False)
            return
        seed = _seed_of_replacement(folder)
        try:
            play(folder)
        except OtherGamesError as refusal:
            if seed is None:
                raise
            try:
                _replace(folder, play, own_files, is_resumed=True)
            except OtherGamesError:
                raise refusal from None
        else:
            if seed is not None:
                progress.notice(f"An unfinished --overwrite of {folder} is kept. {_go_on(seed)}")


def _replace(folder: Path, play: Play, own_files: OwnFiles, *, is_resumed: bool) -> None:
    is_played = False
    try:
        play(staging_folder(folder))
        is_played = True
        swap_in(folder, own_files(folder))
    except BaseException as error:
        # A bot that raised must be changed, and a full disk needs its room back.
        is_futile = isinstance(error, InputError | WriteError) and not (is_resumed or is_played)
        seed = None if is_futile else _seed_of_replacement(folder)
        error.__notes__ = [f"{folder} is as it was."]
        if seed is None:
            discard_staged(folder)
        else:
            error.add_note(f"The new games are kept aside. {_go_on(seed)}")
        raise


def _seed_of_replacement(folder: Path) -> int | None:
    """None if no game of one is finished. A study's main runs come first by name."""
    for path in sorted(staging_folder(folder).rglob(MANIFEST)):
        with suppress(InputError):
            if (manifest := read_manifest(path.parent)).shards:
                return manifest.seed
    return None


def _go_on(seed: int) -> str:
    return f"To go on, repeat its command with --resume --seed {seed} in place of --overwrite."
