"""What every route works with."""

from dataclasses import dataclass
from typing import cast

from flask import current_app
from werkzeug.local import LocalProxy

from companion.table import Table
from web.guard import RequestGuard
from web.regions import RegionRenderer
from web.streams import Streams


@dataclass(frozen=True)
class Site:
    table: Table
    guard: RequestGuard
    streams: Streams
    regions: RegionRenderer


site = cast(Site, LocalProxy(lambda: current_app.extensions["site"]))
