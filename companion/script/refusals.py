class Refused(Exception):
    """A request that changed nothing. Its text is one sentence for whoever asked."""


class WrongMoment(Refused):
    """The request might be fine at another time."""
