"""A request's JSON body, decoded once into the typed parameters of whatever acts on it."""

import json
from collections.abc import Callable
from functools import lru_cache
from inspect import Parameter, signature
from typing import NewType, TypeVar

from flask import abort, request
from msgspec import ValidationError, convert

from companion.messages import msg
from companion.script import Facts, Refused

Text = NewType("Text", str)
Number = NewType("Number", int)
BLANKS: dict[object, object] = {Text: "", Text | None: "", Number: -1, Number | None: -1}
"""The API judges who asks and when before any value. So in a field of these types, a value of
the wrong kind reads as one that the command will refuse in its turn."""

Result = TypeVar("Result")
signature_of = lru_cache(maxsize=128)(signature)


def with_body(act: Callable[..., Result], **given: object) -> Result:
    """Call it with those of `given` that it takes, and with the body's fields for the rest."""
    body = read_body()
    arguments = {
        name: given[name] if name in given else field(body, parameter)
        for name, parameter in signature_of(act).parameters.items()
        if parameter.kind is not Parameter.KEYWORD_ONLY
    }
    return act(**arguments)


def field(body: Facts, parameter: Parameter) -> object:
    name, kind = parameter.name, parameter.annotation
    if name not in body and parameter.default is not Parameter.empty:
        return parameter.default
    try:
        return convert(body.get(name), kind)
    except (ValidationError, UnicodeError):
        if kind in BLANKS:
            return BLANKS[kind]
        refusal = msg("The request's {field} is missing, or of the wrong kind.", field=name)
        raise Refused(refusal) from None


def read_body() -> Facts:
    try:
        body = json.loads(request.get_data() or "{}")
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict):
        abort(400, msg("The request's body must be a JSON object."))
    return body
