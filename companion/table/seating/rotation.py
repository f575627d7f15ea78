"""Whose turn it is to play, and in which chair and on which device. It changes nothing itself."""

from collections.abc import Callable
from dataclasses import replace
from statistics import median_low

from msgspec import Struct

from companion.messages import Message, Value, listed, msg, sentences
from companion.table.seating.evening import Evening, Player, Wish


class Swap(Struct, frozen=True):
    """One change that the next game makes. With nobody leaving, no chair is given up."""

    arriving: str | None
    leaving: str | None = None
    pad: int | None = None
    """One that is new to whoever arrives."""
    lender: str | None = None
    """Whose screen they are to share."""

    def shown(self, write: Callable[[str], Value] = str) -> Message:
        """In a few words. `write` dresses each name for the page."""
        name, old = (write(each or "") for each in (self.arriving, self.leaving))
        if not self.arriving:
            return msg("{name} sits out", name=old)
        parts = [msg("{name} plays", name=name)]
        if self.leaving:
            parts = [msg("{name} for {old}", name=name, old=old)]
        if self.pad:
            parts.append(msg("pad {number}", number=self.pad))
        if self.lender:
            parts.append(msg("with {name}", name=write(self.lender)))
        return listed(parts, "comma")

    @property
    def spoken(self) -> Message:
        name, old, pad = self.arriving, self.leaving or "", self.pad
        if not name:
            return msg("{name} sits this one out.", name=old)
        if old and pad:
            change = msg("{name}, take {old}’s chair, and pad {pad}.", name=name, old=old, pad=pad)
        elif old:
            change = msg("{name}, take {old}’s chair.", name=name, old=old)
        elif pad:
            change = msg("{name} now plays on pad {pad}.", name=name, pad=pad)
        else:
            change = msg("{name} is playing.", name=name)
        if not self.lender:
            return change
        shares = msg("{name} now shares a screen with {other}.", name=name, other=self.lender)
        return sentences(change, shares) if old else shares


class Rotation(Struct, frozen=True):
    evening: Evening
    swaps: tuple[Swap, ...] = ()


def rotate(evening: Evening, room: int, needs_screens: bool) -> Rotation:
    """For a game with room for that many. Stand-ins are left where they are."""
    pads = {each.pad for each in (*evening.present, *evening.vacated) if each.pad}
    due = in_line(evening)[:room]
    if not any(each.own_screen for each in due):
        due = due[: len(pads)]
    chairs, bench, replaced = change_chairs(evening, {each.name for each in due}, needs_screens)
    for at, player in enumerate(chairs):
        moving = player in evening.waiting or player.name in replaced or player.borrowing
        if player.stand_in or player.own_screen or not (moving or not player.pad):
            continue
        spare = sorted(pads - {each.pad for each in chairs})
        if needs_screens or not (player.pad or spare):
            chairs[at] = sharing(player, chairs, at)
        else:
            chairs[at] = replace(player.without_loan(), pad=player.pad or spare[0])
    in_use = {each.pad for each in chairs}
    bench = [replace(each, pad=None) if each.pad in in_use else each for each in bench]
    after = replace(evening, players=tuple(chairs), waiting=tuple(bench), vacated=())
    return Rotation(after, swaps_between(evening, after, replaced))


def in_line(evening: Evening) -> list[Player]:
    """Those who will play: the fewest turns first, and of those the longest wait."""
    usual = usual_turns(evening)

    def place(player: Player) -> tuple[bool, int, int]:
        put_in = player.wish is Wish.PLAY or player.chosen_as
        return not put_in, usual if player.turns is None else player.turns, player.last_turn

    return sorted((each for each in evening.present if each.wish is not Wish.SIT_OUT), key=place)


def usual_turns(evening: Evening) -> int:
    """A late arrival starts level with the rest, and so has no games to catch up on."""
    return median_low([each.turns for each in evening.present if each.turns is not None] or [0])


def change_chairs(
    evening: Evening, due: set[str], needs_screens: bool
) -> tuple[list[Player], list[Player], dict[str, str]]:
    """The seats and the bench, and whose chair each newcomer has taken."""
    chairs = list(evening.players)
    for gone in reversed(evening.vacated):
        chairs.insert((gone.chair or 1) - 1, gone)
    seated = [each for each in evening.players if each.stand_in or each.name in due]
    free = {at: each for at, each in enumerate(chairs) if each not in seated}
    benched = {
        at: replace(each.without_loan(), chair=at + 1)
        for at, each in free.items()
        if each in evening.players
    }
    replaced: dict[str, str] = {}
    arriving, chairless = [each for each in evening.waiting if each.name in due], []
    for player in sorted(arriving, key=lambda each: bool(each.own_screen)):
        if not free:
            chairless.append(player)
            continue
        wants_pad = not (player.own_screen or needs_screens)
        *_, at = min(
            (bool(each.pad) != wants_pad, at + 1 != player.chair, at) for at, each in free.items()
        )
        old = free.pop(at)
        chairs[at], replaced[player.name] = player, old.name
        if wants_pad and old.pad:
            chairs[at] = replace(player, pad=old.pad)
            if at in benched:
                benched[at] = replace(benched[at], pad=player.pad)
    chairs = [each for at, each in enumerate(chairs) if at not in free]
    staying = [each for each in evening.waiting if each.name not in due]
    return with_chairs(chairs, chairless), [*staying, *benched.values()], replaced


def with_chairs(seated: list[Player], arriving: list[Player]) -> list[Player]:
    """Someone who has sat here before goes back to that place in the order, and others go last."""
    chairs = list(seated)
    for player in sorted(arriving, key=lambda each: (not each.chair, each.chair)):
        chairs.insert(player.chair - 1 if player.chair else len(chairs), player)
    return chairs


def sharing(player: Player, chairs: list[Player], at: int) -> Player:
    """On the screen that they had, or one that is passed round already, or else the nearest.

    Its owner is always in the game, so it is covered between turns and is never theirs alone.
    """
    screens = [each.own_screen for each in chairs]
    offers = [
        (screen != player.token, screens.count(screen) == 1, min(gap, len(chairs) - gap), other)
        for other, screen in enumerate(screens)
        if screen and (gap := abs(other - at))
    ]
    if not offers:
        return player.without_loan()
    return replace(player, token=screens[min(offers)[-1]], borrowing=True)


def swaps_between(before: Evening, after: Evening, replaced: dict[str, str]) -> tuple[Swap, ...]:
    """In the order of the seats, and then those whom nobody replaces."""
    swaps = []
    for player in after.people:
        was = before.named(player.name)
        pad = player.pad if player.pad != was.pad else None
        lenders = (each.name for each in after.people if each.own_screen == player.token)
        lender = next(lenders) if player.token and player.token != was.token else None
        if pad or lender or was in before.waiting:
            swaps.append(Swap(player.name, replaced.get(player.name), pad, lender))
    out = (each.name for each in after.waiting if each.name in before.names)
    return *swaps, *(Swap(None, name) for name in out if name not in replaced.values())


def turn_taken(evening: Evening, game: int) -> Evening:
    """Count a turn for everyone in the game that has just begun."""
    usual = usual_turns(evening)

    def counted(player: Player) -> Player:
        turns = usual if player.turns is None else player.turns
        after = replace(player, turns=turns, wish=None, last_wish=player.wish)
        plays = player in evening.players
        return replace(after, turns=turns + 1, last_turn=game) if plays else after

    return evening.with_each(lambda each: each if each.stand_in else counted(each))


def turn_given_back(evening: Evening) -> Evening:
    """The game was abandoned, so the same people are due to play again."""

    def restored(player: Player) -> Player:
        after = replace(player, wish=player.wish or player.last_wish)
        played = player in evening.players and player.turns
        return replace(after, turns=(player.turns or 1) - 1, last_turn=0) if played else after

    return evening.with_each(restored)
