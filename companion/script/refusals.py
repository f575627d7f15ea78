from companion.messages import Message, verbatim


class Refused(Exception):
    """A request that changed nothing. Its text is one English sentence for whoever asked.

    What only the command line can meet is given as plain text, and is never translated.
    """

    def __init__(self, reason: Message | str = "") -> None:
        super().__init__(str(reason))
        self.message = reason if isinstance(reason, Message) else verbatim(reason)


class WrongMoment(Refused):
    """The request might be fine at another time."""
