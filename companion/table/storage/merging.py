"""Applying the changes of a release that understood only part of the stored evening."""

from companion.script import Facts, Json


def merged_evening(whole: Facts, before: Facts, after: Facts) -> Facts:
    """`before` is the part of `whole` that was understood, and `after` what became of it."""
    state: Facts = merged(whole, before, after)
    if after.get("number") != before.get("number"):
        return state
    return state | {
        name: merged_records(whole[name], before[name], after[name], key)
        for name, key in (("players", "name"), ("devices", "token"))
    }


def merged(whole: Json, before: Json, after: Json) -> Json:
    if after == before:
        return whole
    if not all(isinstance(each, dict) for each in (whole, before, after)):
        return after
    untouched = {
        key: value
        for key, value in whole.items()
        if key not in before or (key in after and after[key] == before[key])
    }
    return untouched | {
        key: merged(whole.get(key), before[key], value) if key in before else value
        for key, value in after.items()
        if key not in before or value != before[key]
    }


def merged_records(
    whole: list[Facts], before: list[Facts], after: list[Facts], key: str
) -> list[Facts]:
    """A record is followed by its key, and a renamed player by their place."""
    places = {record[key]: at for at, record in enumerate(before)}
    remaining = {record[key] for record in after}
    for at, (old, new) in enumerate(zip(before, after, strict=False)):
        if key == "name" and old[key] not in remaining and old | {key: new[key]} == new:
            places.setdefault(new[key], at)
    return [
        merged(whole[places[new[key]]], before[places[new[key]]], new)
        if new[key] in places
        else new
        for new in after
    ]
