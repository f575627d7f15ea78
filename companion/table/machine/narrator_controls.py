"""The host's say over the narrator."""

from contextlib import suppress
from dataclasses import replace

from companion import languages
from companion.languages import LANGUAGES
from companion.messages import Language, listed, msg, verbatim
from companion.script import Json, Refused, WrongMoment
from companion.table.change import Change
from companion.table.cues import ActivePause, Aside, Hush, SettingsChanged, SoundCheck
from companion.table.machine.state import SILENCES
from companion.table.play.presenter import Presenter
from companion.table.preferences import SETTINGS, Preferences
from companion.table.seating.evening import Actor
from companion.table.seating.names import read_spelling
from companion.table.seating.naming import alike_warning, introduction, rename
from companion.table.snapshot import Snapshot
from companion.table.writer import Writer


class NarratorControls:
    """At night, whatever would leave out a line starts the night again instead."""

    def __init__(self, writer: Writer, presenter: Presenter, defaults: Preferences) -> None:
        self._writer = writer
        self._presenter = presenter
        self._defaults = defaults

    def repeat(self, by: Actor) -> None:
        with self._writer.for_host(by) as (_, _):
            self._presenter.repeat()

    def skip(self, by: Actor) -> None:
        with self._writer.for_host(by) as (now, change):
            if now.night:
                self._presenter.repeat()
                return
            change.say(Hush())
            if now.pause and now.pause.presentation:
                change.set(caption=None)
                self._presenter.go_on(change)
            elif now.pause and not now.paused_by_host:
                self._presenter.end_pause(now.pause.id)

    def mute(self, by: Actor, on: bool) -> None:
        with self._writer.for_host(by) as (now, change):
            if on != now.machine.muted:
                change.set_machine(muted=on)
                change.say(SettingsChanged())
                if now.night:
                    self._presenter.repeat()

    def end_reading(self, by: Actor) -> None:
        """The night has been read aloud from the script, and everyone is awake."""
        with self._writer.change() as (now, _):
            self._presenter.end_pause(script_read_by(now, by).id)

    def read_again(self, by: Actor) -> None:
        with self._writer.change() as (now, _):
            if (now.night and not now.evening.players) or script_read_by(now, by):
                self._presenter.repeat()

    def tune(self, by: Actor, setting: str, value: Json) -> None:
        with self._writer.for_host(by) as (_, change):
            if setting not in SETTINGS:
                raise Refused(
                    msg("The narrator's settings are {names}.", names=listed(SETTINGS, "comma"))
                )
            self.set_preference(change, setting, value)

    def set_preference(self, change: Change, name: str, value: Json) -> None:
        now, step = change.now, SETTINGS[name].read(value)
        tuning = step, getattr(self._defaults, name)
        change.set(preferences=replace(now.preferences, **{name: step}))
        change.set_evening(changed_preferences={**now.evening.changed_preferences, name: tuning})
        change.say(SettingsChanged())
        if name == "language" and step != now.language.tag:
            self._change_language(change, languages.language(step))

    def _change_language(self, change: Change, language: Language) -> None:
        before = change.now
        change.set(language=language)
        if not before.playing:
            rename_pads(change, before)
        change.say(Hush())
        if before.pause:
            self._presenter.repeat()
        elif not before.in_game:
            change.say(
                Aside(
                    msg(
                        "The table's language is now {language}.",
                        language=verbatim(LANGUAGES[language.tag].name),
                    )
                )
            )

    def respell(self, by: Actor, name: str, spoken: str) -> None:
        """Give a name a spelling to be spoken by, or with an empty one take it away."""
        with self._writer.change() as (now, change):
            player, spelling = now.evening.run_by(by, name), read_spelling(spoken)
            change.set(evening=now.evening.with_person(player, spoken=spelling))
            change.journal.archive.people.set_spoken(player.name, spelling)
            self.introduce(player.name)

    def introduce(self, name: str) -> None:
        """Let someone hear their name, between games and never over a presentation."""
        with self._writer.change() as (now, change):
            if not (now.in_game or now.pause):
                change.say(Aside(introduction(now, name)))

    def point_out_sound_alikes(self) -> None:
        with self._writer.change() as (now, change):
            if warning := alike_warning(now):
                change.say(Aside(warning))

    def check_sound(self, by: Actor) -> None:
        with self._writer.for_host(by) as (now, change):
            if now.pause:
                raise WrongMoment(msg("The narrator is speaking."))
            if now.machine.audio in SILENCES:
                raise WrongMoment(SILENCES[now.machine.audio])
            change.say(SoundCheck())

    def teach(self, by: Actor) -> None:
        with self._writer.for_host(by) as (now, change):
            if now.pause or now.paused_by_host:
                raise WrongMoment(
                    msg("Wait until the game is going on and the narrator has finished.")
                )
            if now.playing and now.in_game:
                self._presenter.end_glimpse(change)
                self._presenter.teach(change, now.playing.setup, then=[now.playing.scene])
            else:
                if not now.seating.takeover:
                    change.set(notice=None)
                self._presenter.teach(change, now.next_setup)


def rename_pads(change: Change, before: Snapshot) -> None:
    """A seat that is called after its pad is called so in the new language."""
    for player in before.evening.everyone:
        if player.pad and player.name == before.pad_name(player.pad):
            with suppress(Refused):  # Someone else has that name.
                rename(change, player, change.now.pad_name(player.pad))


def script_read_by(now: Snapshot, reader: Actor) -> ActivePause:
    """Any player may read it, since the host's phone may be dead."""
    if now.evening.players:
        now.evening.check_player(reader)
    if not (now.night and now.pause and now.pause.script):
        raise WrongMoment(msg("No script is being read."))
    return now.pause
