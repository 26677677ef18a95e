"""How kernels are compiled and cached.

numba's own cache watches only the file of the cached function, so it would run stale code after
an edit to a callee. Here the cache folder is named after a hash of every kernel source instead.
"""

import hashlib
import os
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numba.extending
import platformdirs

from sfsim.engine.pipelines import EntryCompiler, InnerCompiler

Function = TypeVar("Function", bound=Callable[..., Any])
Record = Any  # one element of a structured array, whose fields a kernel reads as attributes
Array = Any

_PACKAGE = Path(__file__).parents[1]
_FAMILY_PACKAGES = ("engine", "bots", "games")
# Kernels never allocate, so they need no reference counts.
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


widen = cast(Callable[[Any], int], numba.int64)  # in a kernel, int() keeps a narrow type


def kernel(function: Function) -> Function:
    """Compile a function that only other kernels call. Calling it from Python would crash."""
    return _compile_inner(function, forceinline=False)


def inline_kernel(function: Function) -> Function:
    """As `kernel`, for a small function on a hot path."""
    return _compile_inner(function, forceinline=True)


def _compile_inner(function: Function, forceinline: bool) -> Function:
    options = {"no_cpython_wrapper": True, "forceinline": forceinline, **_OPTIONS}
    compiled = numba.njit(pipeline_class=InnerCompiler, **options)(function)
    if hasattr(compiled, "get_call_template"):
        # numba would compile it again for every integer width and every constant argument.
        resolve = compiled.get_call_template
        compiled.get_call_template = lambda args, kws: resolve(tuple(map(_widest, args)), kws)
    return cast(Function, compiled)


def _widest(kind: Any) -> Any:
    is_signed = getattr(kind, "signed", False)
    return numba.int64 if is_signed else numba.types.unliteral(kind)


def llvm_kernel(definition: Callable[..., Any]) -> Callable[..., Any]:
    """A kernel written in LLVM instructions: numba's `intrinsic`, typed as callers see it."""
    return cast(Callable[..., Any], numba.extending.intrinsic(definition))


def in_python(function: Callable[..., Any]) -> Callable[..., Any]:
    """A kernel's uncompiled original."""
    return getattr(function, "py_func", function)


def entry_point(function: Function) -> Function:
    """Compile a function that Python calls: it releases the GIL, and is cached on disk."""
    compiled = numba.njit(nogil=True, pipeline_class=EntryCompiler, **_OPTIONS)(function)
    folder = _cache_folder(family=function.__module__.split(".")[2])
    if folder is not None and hasattr(compiled, "enable_caching"):
        users_setting = numba.config.CACHE_DIR  # type: ignore[attr-defined]
        numba.config.CACHE_DIR = str(folder)  # type: ignore[attr-defined]
        compiled.enable_caching()
        numba.config.CACHE_DIR = users_setting  # type: ignore[attr-defined]
    return cast(Function, compiled)


@cache
def _cache_folder(family: str) -> Path | None:
    """The first writable place for one family's kernels, or None to compile in every process."""
    name = f"{family}-{_hash_sources(family)}"
    user = os.getuid() if hasattr(os, "getuid") else None
    for root in (
        os.environ.get("SFSIM_CACHE_DIR") or os.environ.get("NUMBA_CACHE_DIR"),
        platformdirs.user_cache_dir("sfsim"),
        Path(tempfile.gettempdir(), f"sfsim-cache-{user}"),
    ):
        if root and _is_usable(Path(root), name, user):
            return Path(root, name)
    return None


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


def _hash_sources(family: str) -> str:
    sources = [_PACKAGE / "editions" / "limits.py", *sorted((_PACKAGE / "engine").glob("*.py"))]
    for package in _FAMILY_PACKAGES:
        sources += sorted((_PACKAGE / package / family).rglob("*.py"))
    bounds_checks = bool(numba.config.BOUNDSCHECK)  # type: ignore[attr-defined]
    digest = hashlib.sha256(f"{numba.__version__} {bounds_checks}".encode())
    for source in sources:
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]
