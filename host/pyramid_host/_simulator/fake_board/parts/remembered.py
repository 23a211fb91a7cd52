"""MicroPython has no `lru_cache`."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar, TypeVarTuple, Unpack

    Arguments = TypeVarTuple("Arguments")
    Result = TypeVar("Result")

_MOST_RESULTS = 2048


def remembered(function: "Callable[[*Arguments], Result]") -> "Callable[[*Arguments], Result]":
    results: dict[object, Result] = {}

    def remembering(*arguments: "Unpack[Arguments]") -> "Result":
        if arguments not in results:
            if len(results) == _MOST_RESULTS:
                results.clear()
            results[arguments] = function(*arguments)
        return results[arguments]

    return remembering
