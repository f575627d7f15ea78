"""Words for players: whole messages, which become text only where the reader is known."""

from companion.messages.language import ENGLISH, Language
from companion.messages.message import (
    Message,
    Value,
    listed,
    msg,
    msg_in,
    plural,
    sentences,
    verbatim,
    who,
)
from companion.messages.theme import Theme

__all__ = [
    "ENGLISH",
    "Language",
    "Message",
    "Theme",
    "Value",
    "listed",
    "msg",
    "msg_in",
    "plural",
    "sentences",
    "verbatim",
    "who",
]
