"""numba reads its settings once, so other settings need a process of their own."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def run_python(*arguments, cwd=ROOT, **settings):
    line, settings = (
        [sys.executable, *map(str, arguments)],
        {k: str(v) for k, v in settings.items()},
    )
    done = subprocess.run(line, cwd=cwd, env=os.environ | settings, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-8000:]
    return done
