import shutil

import pytest

from tests.compiled.processes import ROOT, run_python

TINY = """
import sys, tempfile
from sfsim.compiled.decorators import entry_point
{}

@entry_point("a doubler")
def double(number):
    return FACTOR * number

tempfile.tempdir = sys.argv[1]
print(double(21))
"""
NO_LOCK = """
import errno, fcntl, sfsim.compiled.cache

def refuse(*_):
    raise OSError(errno.{}, "No lock")

fcntl.flock, sfsim.compiled.cache.LOCK_WAIT_SECONDS, FACTOR = refuse, 0.1, 2
"""
COMPILING = "Compiling a doubler.\n"


def run_tiny(folder, temporary=".", **settings):
    done = run_python("tiny.py", temporary, cwd=folder, **{"SFSIM_CACHE_DIR": folder} | settings)
    return done.stdout.strip(), done.stderr


@pytest.mark.parametrize(("temporary", "is_cached"), [(".", True), ("file/tmp", False)])
def test_kernels_run_when_the_cache_cannot_be_written(tmp_path, temporary, is_cached):
    (tmp_path / "file").touch()  # nobody, not even root, can write under a file
    (tmp_path / "tiny.py").write_text(TINY.format("FACTOR = 2"))
    homes = dict.fromkeys(["SFSIM_CACHE_DIR", "XDG_CACHE_HOME", "HOME"], tmp_path / "file/x")
    assert run_tiny(tmp_path, temporary, **homes) == ("42", COMPILING)
    assert any(tmp_path.glob("sfsim-cache-*/**/*.nbc")) == is_cached


@pytest.mark.parametrize("cause", ["ENOLCK", "EAGAIN"])  # the last: held for ever
def test_kernels_are_compiled_and_kept_without_the_lock(tmp_path, cause):
    pytest.importorskip("fcntl")
    (tmp_path / "tiny.py").write_text(TINY.format(NO_LOCK.format(cause)))
    assert run_tiny(tmp_path) == ("42", COMPILING)
    assert run_tiny(tmp_path) == ("42", "")


def test_a_damaged_cache_heals_itself(tmp_path):
    (tmp_path / "tiny.py").write_text(TINY.format("FACTOR = 2"))
    assert run_tiny(tmp_path) == ("42", COMPILING)
    damages = {"*.nbc": lambda _: b"", "*.nbi": lambda sound: sound[:40], "checksum": bytes.upper}
    for pattern, damage in damages.items():
        [file] = tmp_path.rglob(pattern)
        file.write_bytes(damage(file.read_bytes()))
        assert run_tiny(tmp_path) == ("42", COMPILING)
    assert run_tiny(tmp_path) == ("42", "")


def test_an_edit_in_any_imported_package_compiles_again(tmp_path):
    shutil.copytree(ROOT / "sfsim" / "compiled", tmp_path / "sfsim" / "compiled")
    (tmp_path / "sfsim" / "new").mkdir()
    (tmp_path / "sfsim" / "__init__.py").touch()
    (tmp_path / "sfsim" / "new" / "near.py").write_text("from sfsim.new import far\nFACTOR = far.N")
    (tmp_path / "tiny.py").write_text(TINY.format("from sfsim.new.near import FACTOR"))
    for factor in (2, 30):
        (tmp_path / "sfsim" / "new" / "far.py").write_text(f"N = {factor}")
        assert run_tiny(tmp_path) == (str(21 * factor), COMPILING)
