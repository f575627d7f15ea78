"""What our luma devices have in common."""

from luma.core.device import device

Command = tuple[int, ...]


class Unhooked(device):  # type: ignore[misc]
    """Stands in for luma's constructor, whose atexit handler can never be removed."""

    def __init__(self, const: object, serial_interface: object) -> None:
        self._const = const
        self._serial_interface = serial_interface


class Revivable(device):  # type: ignore[misc]
    """Keeps the commands that luma sets a panel up with, which end when it first clears it.

    A panel that has lost power takes a frame without complaint, and stays dark. So they are sent
    again before every frame, less the one that would make the panel blink.
    """

    _setup: tuple[Command, ...] = ()
    _is_set_up = False

    def __init__(self, *arguments: object, **options: object) -> None:
        super().__init__(*arguments, **options)

    def command(self, *command: int) -> None:
        if not self._is_set_up:
            self._setup += (command[1:] if command[0] == self._const.DISPLAYOFF else command,)
        super().command(*command)

    def clear(self) -> None:
        self._is_set_up = True
        super().clear()

    def revive(self) -> None:
        for command in self._setup:
            self.command(*command)
