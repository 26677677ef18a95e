"""The numba options of kernels: our tuned `pipelines` if they fit this numba, else plain numba.

Both play the same games. SFSIM_PLAIN_NUMBA=1 asks for the plain one.
"""

import os
from collections.abc import Callable
from functools import cache
from typing import Any

import numba

_PLAIN: dict[str, Any] = {"error_model": "numpy"}
# Kernels never allocate, so they need no reference counts.
_TUNED: dict[str, Any] = {**_PLAIN, "_nrt": False, "no_cfunc_wrapper": True}


@cache
def is_tuned() -> bool:
    if os.environ.get("SFSIM_PLAIN_NUMBA") == "1":
        return False
    try:
        from sfsim.compiled.pipelines import fits_this_numba

        return fits_this_numba()
    except (ImportError, AttributeError, TypeError):
        return False


def compile_entry(function: Callable[..., Any]) -> Any:
    if not is_tuned():
        return numba.njit(nogil=True, **_PLAIN)(function)
    from sfsim.compiled.pipelines import EntryCompiler

    return numba.njit(nogil=True, pipeline_class=EntryCompiler, **_TUNED)(function)


def compile_inner(function: Callable[..., Any], *, inline: bool) -> Any:
    options = {**_PLAIN, "no_cpython_wrapper": True}
    if is_tuned():
        from sfsim.compiled.pipelines import InnerCompiler

        options = options | _TUNED | {"pipeline_class": InnerCompiler, "forceinline": inline}
    compiled = numba.njit(**options)(function)
    if hasattr(compiled, "get_call_template"):
        # numba would compile it again for every integer width and every constant argument.
        resolve = compiled.get_call_template
        compiled.get_call_template = lambda args, kws: resolve(tuple(map(_widest, args)), kws)
    return compiled


def _widest(kind: Any) -> Any:
    is_signed = getattr(kind, "signed", False)
    return numba.int64 if is_signed else numba.types.unliteral(kind)
