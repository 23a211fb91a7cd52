"""The solver's loops, compiled by numba from the board's own source. Only `solver` imports this.

They take bare pointers, as viper does: numba's arrays would cost a test for a negative index at every access.
"""

from collections.abc import Callable
from types import FunctionType, SimpleNamespace
from typing import Any

import numba

from pyramid_rules.camel_up import odds_search

_ENTRIES = ("search", "sample", "chart")


def compile_loops() -> SimpleNamespace:
    """The loops that `Solver` calls, taking ctypes arrays of 32-bit integers for both tables."""
    try:
        return _compile(cache=True)
    except Exception:  # no folder can be written, or the cache is damaged in any way that unpickling may show
        return _compile(cache=False)


def _compile(cache: bool) -> SimpleNamespace:
    scope = dict(vars(odds_search))  # a copy, so that the simulated board keeps the plain loops
    loops = {
        name: loop for name, loop in scope.items() if getattr(loop, "__globals__", 0) is vars(odds_search)
    }
    for name, loop in loops.items():  # lazily, so only if the cache lacks an entry that calls it
        compiler = numba.njit(error_model="numpy", forceinline=name != "search", no_cpython_wrapper=True)
        scope[name] = compiler(FunctionType(loop.__code__, scope))
    return SimpleNamespace(**{name: _entry(loops[name], scope, cache) for name in _ENTRIES})


def _entry(loop: FunctionType, scope: dict[str, Any], cache: bool) -> Callable[..., int]:
    kinds = (kind for name, kind in loop.__annotations__.items() if name != "return")
    signature = numba.int64(
        *(numba.int64 if kind is int else numba.types.CPointer(numba.int32) for kind in kinds)
    )
    entry = FunctionType(loop.__code__, scope)
    entry.__qualname__ += "_entry"  # or numba takes the search's call of itself for a call of this one
    compiled = numba.cfunc(signature, cache=cache, error_model="numpy")(entry)
    call: Any = compiled.ctypes
    call.code = compiled  # the machine code lives as long as this does
    return call  # type: ignore[no-any-return]
