"""Reading rows straight from the pages of a file that SQLite refuses.

The format is described at https://www.sqlite.org/fileformat2.html.
"""

import struct
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from companion.table.storage.copying import beside

PAGE = 4096
"""The size of every journal's pages."""
INTERIOR_INDEX, INTERIOR_TABLE, LEAF_INDEX, LEAF_TABLE = 2, 5, 10, 13
INTEGER_SIZES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
CONSTANTS = {0: None, 8: 0, 9: 1}
LOG_MAGIC = {b"\x37\x7f\x06\x82": "<", b"\x37\x7f\x06\x83": ">"}
"""With the byte order of the log's checksums."""


class Row(NamedTuple):
    rowid: int | None
    """None in an index, and in a table without rowids."""
    values: list[Any]


class Node(NamedTuple):
    kind: int
    cells: tuple[int, ...]
    """Where each begins in the page."""
    children: list[int]


class Pages:
    """A file as of the last commit in its write-ahead log."""

    def __init__(self, file: BinaryIO, path: Path) -> None:
        self._file = file
        self._logged = committed_pages(beside(path, "-wal"))
        self._count = max(-(-path.stat().st_size // PAGE), *self._logged, 0)
        self._children: dict[int, list[int]] = {}
        """For each page of a b-tree."""
        self._unknown: set[int] = set()
        free = self._free_pages()
        for number in set(range(1, self._count + 1)) - free:
            page = self._page(number)
            if node := read_node(page, number):
                self._children[number] = node.children
            elif not (any(page[4:]) and integer_at(page, 0) <= self._count):  # An overflow page.
                self._unknown.add(number)

    @cached_property
    def roots(self) -> list[int]:
        """The top of each tree, and of each branch that damage has cut off."""
        return sorted(self._children.keys() - self._claimed)

    def may_hide_a_leaf(self, known_roots: set[int]) -> bool:
        """Whether there is a lost page whose place in the trees is not known."""
        cut_short = integer_at(self._page(1), 28) > self._count
        return cut_short or bool(self._unknown - self._claimed - known_roots)

    def rows(self, root: int, above: tuple[int, ...] = ()) -> Iterator[Row | None]:
        """In the order of their keys, with None wherever one or more cannot be read."""
        page = self._page(root)
        if root in above or not (node := read_node(page, root)):
            yield None
            return
        for at, cell in enumerate(node.cells):
            if node.children:
                yield from self.rows(node.children[at], (*above, root))
            if node.kind != INTERIOR_TABLE:
                yield self._row(page, cell + 4 if node.children else cell, node.kind)
        if node.children:
            yield from self.rows(node.children[-1], (*above, root))

    @cached_property
    def _claimed(self) -> set[int]:
        return {child for children in self._children.values() for child in children}

    def _page(self, number: int) -> bytes:
        if number in self._logged:
            return self._logged[number]
        if not 0 < number <= self._count:
            return bytes(PAGE)
        self._file.seek((number - 1) * PAGE)
        return self._file.read(PAGE).ljust(PAGE, b"\0")

    def _free_pages(self) -> set[int]:
        free: set[int] = set()
        trunk = integer_at(self._page(1), 32)
        while 1 < trunk <= self._count and trunk not in free:
            page = self._page(trunk)
            following, count, *leaves = struct.unpack(f">{PAGE // 4}I", page)
            free |= {trunk, *leaves[:count]}
            trunk = following
        return free

    def _row(self, page: bytes, at: int, kind: int) -> Row | None:
        with suppress(ValueError, IndexError, struct.error):
            size, at = varint(page, at)
            rowid, at = varint(page, at) if kind == LEAF_TABLE else (None, at)
            here = bytes_in_cell(size, kind)
            payload = page[at : at + here]
            following, seen = integer_at(page, at + here), set()
            while len(payload) < size and following not in seen:
                if not any(overflow := self._page(following)):
                    return None
                seen.add(following)
                payload += overflow[4 : 4 + size - len(payload)]
                following = integer_at(overflow, 0)
            return Row(rowid, read_record(payload))
        return None


def read_node(page: bytes, number: int) -> Node | None:
    start = 100 if number == 1 else 0
    kind, count = struct.unpack_from(">B2xH", page, start)
    interior = kind in (INTERIOR_INDEX, INTERIOR_TABLE)
    pointers = start + (12 if interior else 8)
    if not (interior or kind in (LEAF_INDEX, LEAF_TABLE)) or pointers + 2 * count > PAGE:
        return None
    cells = struct.unpack_from(f">{count}H", page, pointers)
    children = [integer_at(page, at) for at in (*cells, start + 8)] if interior else []
    return Node(kind, cells, children)


def bytes_in_cell(size: int, kind: int) -> int:
    """How much of a row is in its own page. The rest is in a chain of overflow pages."""
    most = PAGE - 35 if kind == LEAF_TABLE else (PAGE - 12) * 64 // 255 - 23
    least = (PAGE - 12) * 32 // 255 - 23
    if size <= most:
        return size
    filling = least + (size - least) % (PAGE - 4)
    return filling if filling <= most else least


def read_record(payload: bytes) -> list[Any]:
    values: list[Any] = []
    header_end, at = varint(payload, 0)
    end = header_end
    while at < header_end:
        kind, at = varint(payload, at)
        start = end
        if kind in CONSTANTS:
            values.append(CONSTANTS[kind])
        elif kind in INTEGER_SIZES:
            end += INTEGER_SIZES[kind]
            values.append(int.from_bytes(payload[start:end], "big", signed=True))
        elif kind == 7:
            end += 8
            values += struct.unpack(">d", payload[start:end])
        else:
            end += (kind - 12) // 2
            values.append(payload[start:end].decode() if kind % 2 else payload[start:end])
    if end != len(payload) or not values or is_wiped(values):
        raise ValueError("Not a whole record")
    return values


def is_wiped(values: Any) -> bool:
    """No text that is ever stored holds a null character."""
    return any(type(value) is str and "\0" in value for value in values)


def varint(data: bytes, at: int) -> tuple[int, int]:
    """The number, and where it ends."""
    value = 0
    for end in range(at, at + 8):
        value = value << 7 | data[end] & 0x7F
        if data[end] < 0x80:
            return value, end + 1
    raise ValueError("Larger than any number in a journal")


def integer_at(page: bytes, at: int) -> int:
    return int.from_bytes(page[at : at + 4], "big")


def committed_pages(log: Path) -> dict[int, bytes]:
    """By number, up to the last commit whose checksum holds."""
    pages: dict[int, bytes] = {}
    pending: dict[int, bytes] = {}
    with suppress(FileNotFoundError), log.open("rb") as file:
        header = file.read(32)
        order = LOG_MAGIC.get(header[:4])
        first, second = integer_at(header, 24), integer_at(header, 28)
        while order and len(frame := file.read(24 + PAGE)) == 24 + PAGE:
            for one, other in struct.iter_unpack(f"{order}II", frame[:8] + frame[24:]):
                first = (first + one + second) & 0xFFFFFFFF
                second = (second + other + first) & 0xFFFFFFFF
            if frame[8:24] != header[16:24] + struct.pack(">II", first, second):
                break
            pending[integer_at(frame, 0)] = frame[24:]
            if integer_at(frame, 4):
                pages.update(pending)
                pending.clear()
    return pages
