"""Copies of a board. One is made for every scene, which `deepcopy` is too slow for."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import is_dataclass
from enum import Enum
from functools import cache
from typing import Any

from msgspec import Struct, structs


def copy_of(value: Any) -> Any:
    """Tuples and frozen structs are shared, so they must hold nothing that changes."""
    kind: type = type(value)
    copy = copier(kind)
    return copy(value) if copy else value


@cache
def copier(kind: type) -> Callable[[Any], Any] | None:
    """None for a type that never changes."""
    if issubclass(kind, int | str | tuple | frozenset | Enum | None):
        return None
    if issubclass(kind, Struct):
        if kind.__struct_config__.frozen:
            return None
        return lambda record: structs.replace(record, **copy_of_values(structs.asdict(record)))
    if issubclass(kind, list):
        return lambda items: kind(map(copy_of, items))
    if kind is dict:
        return copy_of_values
    return copy_of_dataclass if is_dataclass(kind) else deepcopy


def copy_of_values(mapping: dict[Any, Any]) -> dict[Any, Any]:
    copies = mapping.copy()
    for key, value in mapping.items():
        kind: type = type(value)
        if copy := copier(kind):
            copies[key] = copy(value)
    return copies


def copy_of_dataclass(record: object) -> object:
    copy = object.__new__(type(record))
    vars(copy).update(copy_of_values(vars(record)))
    return copy
