"""A player for the demo. It decides from its own view, as a phone would."""

from random import Random

from companion.script import Facts, Json


def choose(view: Facts, chance: Random) -> Json:
    prompt, board, seat = view["prompt"], view["board"], view["seat"]
    is_spy = view["secrets"].get("side") == "spies"
    match prompt["name"]:
        case "side":
            # Bots hold no cards, so the first seats play the spies.
            return "spies" if seat <= board["spy_count"] else "resistance"
        case "team":
            others = sorted(
                (other for other in prompt["options"] if other != seat),
                key=lambda other: suspicion(view, other) + chance.random(),
            )
            return [seat, *others[: prompt["count"] - 1]]
        case "vote":
            doubted = any(suspicion(view, other) for other in board["team"] if other != seat)
            keen = seat in board["team"] or chance.random() < (0.3 if doubted else 0.7)
            return "approve" if keen or board["rejections"] >= 3 else "reject"
        case "card":
            return "fail" if is_spy and chance.random() < 0.75 else "success"
    return None


def suspicion(view: Facts, seat: int) -> int:
    """How many sabotaged missions this seat has been seen on."""
    return sum(bool(event.get("fails")) and seat in event["team"] for event in view["log"])
