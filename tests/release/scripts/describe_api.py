"""Every public name of `pyramid_host`, with its members, and the parameters of all that can be called."""

import dataclasses
import inspect

from exchange import answer

import pyramid_host


def parameters(function):
    return [
        {
            "name": each.name,
            "by position": each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD),
            "by name": each.kind in (each.KEYWORD_ONLY, each.POSITIONAL_OR_KEYWORD),
            "default": None if each.default is each.empty else repr(each.default),
        }
        for each in inspect.signature(function).parameters.values()
    ]


def describe(_):
    names, calls = {}, {}
    for name in pyramid_host.__all__:
        thing = getattr(pyramid_host, name)
        if not inspect.isclass(thing):
            names[name] = {}
            calls[name] = parameters(thing)
        elif issubclass(thing, Exception):
            names[name] = {base.__name__: "base" for base in thing.__mro__}
        else:
            fields = dataclasses.fields(thing) if dataclasses.is_dataclass(thing) else ()
            names[name] = {field.name: "value" for field in fields}
            if name != "Pyramid":  # only `connect` makes one
                calls[name] = parameters(thing)
            for member, value in inspect.getmembers(thing):
                if not member.startswith("_"):
                    names[name][member] = "method" if callable(value) else "value"
                    if callable(value):
                        calls[f"{name}.{member}"] = parameters(value)
    return {"names": names, "calls": calls}


answer(describe)
