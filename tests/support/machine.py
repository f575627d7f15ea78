"""A machine whose own date goes on only while it runs, unless it is online, as a Pi's does."""

import time

FRIDAY = 1_800_000_000
WEEK = 7 * 24 * 3600


class Machine:
    def __init__(self, open_table, clock, monkeypatch):
        self._open, self._clock = open_table, clock
        self._own = self._true = FRIDAY - clock()
        monkeypatch.setattr(time, "time", lambda: self.date if self.online else self._own + clock())
        self.restart()

    @property
    def date(self):
        return self._true + self._clock()

    @property
    def knows_the_date(self):
        return self.online or self._has_met_a_phone

    def sleep(self, seconds):
        self._true += seconds

    def restart(self, after=0, online=True):
        self.sleep(after)
        self.online, self._has_met_a_phone = online, False
        self.table = self._open(calendar=lambda: self.date if self.online else None)

    def phone_connects(self, token="a", off_by=0):
        self._has_met_a_phone = True
        self.table.evenings.hear_time(token, int((self.date + off_by) * 1000))
