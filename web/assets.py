"""Static files, and compression: a table's Wi-Fi may be a Pi's own weak hotspot."""

import gzip
import re
import zlib
from functools import cache
from pathlib import Path

from flask import Blueprint, Response, abort, request

FOLDER = Path(__file__).parent / "static"
TEXT_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
TYPES = TEXT_TYPES | {".mp4": "video/mp4"}
COMPRESSED = {"text/html", *TEXT_TYPES.values()}
FOR_READERS = re.compile(rb"^ *(?://.*\n|/\*.*\*/\n)|^ +", re.MULTILINE)
"""Lines of comment and indents, which would be a tenth of a phone's first load."""

routes = Blueprint("assets", __name__)


@cache
def files() -> dict[str, bytes]:
    paths = (path for path in FOLDER.rglob("*") if path.suffix in TYPES)
    return {path.relative_to(FOLDER).as_posix(): as_sent(path) for path in paths}


def as_sent(path: Path) -> bytes:
    content = path.read_bytes()
    return FOR_READERS.sub(b"", content) if path.suffix in (".css", ".js") else content


@routes.get("/static/<path:name>")
def static(name: str) -> Response:
    return cached(files().get(name) or abort(404), TYPES[Path(name).suffix])


def cached(content: bytes, mimetype: str) -> Response:
    response = Response(content, mimetype=mimetype)
    response.set_etag(f"{zlib.crc32(content):x}", weak=True)
    response.cache_control.no_cache = True
    # Safari plays no video that it cannot fetch by ranges.
    in_ranges = response.mimetype not in COMPRESSED
    response.make_conditional(request, accept_ranges=in_ranges, complete_length=len(content))
    return response


def compress(response: Response) -> Response:
    if response.mimetype in COMPRESSED and response.status_code == 200:
        response.vary.add("Accept-Encoding")
        if request.accept_encodings["gzip"]:
            response.set_data(gzip.compress(response.get_data(), compresslevel=6, mtime=0))
            response.content_encoding = "gzip"
    return response
