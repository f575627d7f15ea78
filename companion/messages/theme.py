"""Other words for some messages, laid over them before they are translated."""

import tomllib
from dataclasses import dataclass, replace
from functools import cached_property
from importlib.resources import files

from companion.messages.message import Translatable


@dataclass(frozen=True)
class Theme:
    package: str
    file: str
    """TOML, in which each key is a message's text. A plural has a key for each form."""

    @cached_property
    def wordings(self) -> dict[str, str]:
        return tomllib.loads(files(self.package).joinpath(self.file).read_text("utf-8"))

    def reworded(self, message: Translatable) -> Translatable:
        if (text := self.wordings.get(message.text)) is None:
            return message
        return replace(message, text=text, plural=message.plural and self.wordings[message.plural])
