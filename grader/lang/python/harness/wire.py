"""The private channel, and values in the encoding of package value."""

import os
import sys
from _struct import error, pack, unpack_from  # type: ignore[attr-defined]
from os import _exit

import choices
import packages

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection
    from typing import Any, NoReturn

MAX_DEPTH = 10_000
# The tags that a list follows, and what is made of it. A checker gets an iterator's items as a list.
FORMS: "dict[str, Any]" = {"u": tuple, "e": set, "z": frozenset, "y": list, "a": packages.array}


class Unsendable(Exception):
    """A result that is too large or holds itself. Its argument is the reply's tag."""


def flush_output() -> None:
    for stream in (sys.stdout, sys.__stdout__, sys.stderr):
        try:
            if stream:
                stream.flush()
        except Exception:  # the solution may have closed or replaced it
            continue


class Channel:
    """Frames to and from etude."""

    def __init__(self, requests: int) -> None:
        replies = int(os.environ["ETUDE_CHANNEL"].split(",")[1])
        if sys.platform == "win32":
            import msvcrt

            replies = msvcrt.open_osfhandle(replies, os.O_BINARY)
        self.requests = open(requests, "rb")
        self.replies = open(replies, "wb", 32 << 10)

    def receive(self) -> "Reader":
        head = self.requests.read(4)
        if not head:
            _exit(0)
        return Reader(self.requests.read(int.from_bytes(head, "little")), self)

    def queue(self, tag: bytes, steps: int, payload: bytes = b"") -> None:
        self.replies.write(pack("<Icq", 9 + len(payload), tag, steps) + payload)

    def send(self, tag: bytes, steps: int, payload: bytes = b"") -> None:
        """Reply, after all that the solution has printed is out."""
        flush_output()
        self.queue(tag, steps, payload)
        self.replies.flush()

    def report_choice(self, choice: int, bound: int) -> None:
        self.queue(b"K", 0, pack("<cIQQ", b"v", 2, choice, bound))

    def quit(self, tag: bytes, steps: int, payload: bytes = b"") -> "NoReturn":
        """Reply, and end the process at once."""
        self.send(tag, steps, payload)
        _exit(0)


class Reader:
    """Reads the values of one request."""

    def __init__(self, data: bytes, channel: Channel) -> None:
        self.data = data
        self.channel = channel
        self.at = 0
        self.structs: dict[str, tuple[type, list[str]]] = {}

    def length(self) -> int:
        self.at += 4
        return int.from_bytes(self.data[self.at - 4 : self.at], "little")

    def number(self, code: str) -> object:
        self.at += 8
        return unpack_from(code, self.data, self.at - 8)[0]

    def text(self) -> str:
        size = self.length()
        self.at += size
        return self.data[self.at - size : self.at].decode("utf-8", "surrogateescape")

    def string(self) -> str:
        self.at += 1
        return self.text()

    def integer(self) -> int:
        self.at += 9
        return int.from_bytes(self.data[self.at - 8 : self.at], "little", signed=True)

    def texts(self) -> dict[str, str]:
        self.at += 1
        return {self.string(): self.string() for _ in range(self.length())}

    def items(self) -> list[object]:
        self.at += 1
        return [self.value() for _ in range(self.length())]

    def value(self) -> object:
        tag = chr(self.data[self.at])
        if tag == "l":
            return self.items()
        self.at += 1
        if tag == "v":
            size = self.length()
            self.at += 8 * size
            return list(unpack_from(f"<{size}q", self.data, self.at - 8 * size))
        if tag in "id":
            return self.number("<q" if tag == "i" else "<d")
        if tag in "sb":
            return self.text() if tag == "s" else int(self.text(), 16)
        if tag == "m":
            return {self.value(): self.value() for _ in range(self.length())}
        if tag in FORMS:
            return FORMS[tag](self.value())
        if tag == "r":
            kind, fields = self.structs[self.text()]
            self.length()
            return kind(**{field: self.value() for field in fields})
        if tag in "gh":
            import random

            seeded = random.Random(str(self.number("<Q")))
            return seeded if tag == "g" else choices.replaying(seeded, self.value(), self.channel.report_choice)
        return {"n": None, "t": True, "f": False}[tag]


class Writer:
    """Writes plain values. Of a subclass, only what its base holds is sent."""

    strict = False  # whether the signature has Python's own types, among which a tuple is not a list

    def __init__(self, room: int, structs: dict[str, list[str]]) -> None:
        self.out = bytearray()
        self.room = room
        self.structs = structs

    def text(self, tag: bytes, text: str) -> None:
        data = str.encode(text, "utf-8", "surrogateescape")
        self.out += pack("<cI", tag, len(data)) + data

    def value(self, value: object, depth: int = 0) -> None:
        kind = type(value)
        if value is None or kind is bool:
            self.out += b"n" if value is None else b"t" if value else b"f"
        elif isinstance(value, int):
            try:
                self.out += pack("<cq", b"i", value)
            except error:
                self.text(b"b", int.__format__(value, "x"))
        elif isinstance(value, str):
            self.text(b"s", value)
        elif isinstance(value, float):
            self.out += pack("<cd", b"d", value)
        elif depth > MAX_DEPTH:
            raise Unsendable(b"Y")
        else:
            self.compound(value, depth + 1)
        if len(self.out) > self.room:
            raise Unsendable(b"H")

    def compound(self, value: object, depth: int) -> None:
        name = type(value).__name__
        fields = self.structs.get(name)
        if fields is not None and all(hasattr(value, field) for field in fields):
            self.text(b"r", name)
            self.out += pack("<I", len(fields))
            for field in fields:
                self.value(getattr(value, field), depth)
        elif isinstance(value, list) or isinstance(value, tuple) and not self.strict:
            self.items(value, depth)
        elif self.strict and isinstance(value, (tuple, set, frozenset)):
            self.out += b"u" if isinstance(value, tuple) else b"e" if isinstance(value, set) else b"z"
            self.items(value, depth)
        elif self.strict and hasattr(type(value), "__next__"):
            self.drain(value, depth)
        elif isinstance(value, dict):
            self.out += pack("<cI", b"m", dict.__len__(value))
            for key, item in dict.items(value):
                self.value(key, depth)
                self.value(item, depth)
        elif packages.is_array(value):
            self.value(packages.plain(value), depth)
        else:
            self.text(b"?", name if fields is None else name + " that lacks a field")

    def drain(self, iterator: "Any", depth: int) -> None:
        self.out += b"yl\0\0\0\0"
        start, count, end = len(self.out), 0, object()
        while (item := next(iterator, end)) is not end:
            self.value(item, depth)
            count += 1
        self.out[start - 4 : start] = pack("<I", count)

    def items(self, items: "Collection[object]", depth: int) -> None:
        if len(items) > self.room:
            raise Unsendable(b"H")
        if set(map(type, items)) == {int}:
            try:
                self.out += pack(f"<cI{len(items)}q", b"v", len(items), *items)
                return
            except error:  # one of them is past 64 bits
                pass
        self.out += pack("<cI", b"l", len(items))
        for item in items:
            self.value(item, depth)


def encode(value: object, room: int = 1 << 30, structs: "dict[str, list[str]] | None" = None) -> bytes:
    writer = Writer(room, structs or {})
    writer.value(value)
    return bytes(writer.out)
