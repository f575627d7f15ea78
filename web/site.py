"""What every route works with."""

from dataclasses import dataclass
from typing import cast

from flask import current_app
from werkzeug.local import LocalProxy

from companion.table import Table
from web.door import Door
from web.regions import Painter
from web.streams import Streams


@dataclass(frozen=True)
class Site:
    table: Table
    door: Door
    streams: Streams
    painter: Painter


site = cast(Site, LocalProxy(lambda: current_app.extensions["site"]))
