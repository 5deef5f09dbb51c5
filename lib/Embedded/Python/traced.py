"""Strings that know where each of their characters was written."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable, Iterable, Iterator, Sequence

MAX_LENGTH = 4_000_000

OPENING = re.compile(r"""(?:\s|\\\r?\n|#[^\r\n]*)*(?:(\w*)('''|\"\"\"|'|")|\Z)""")
ESCAPE = re.compile(r"\\(?:\r\n|[0-7]{1,3}|x\w\w|u\w{4}|U\w{8}|N\{.*?\}|.)", re.DOTALL)
RAW_ESCAPE = re.compile(r"""\\[\\'"]""")
FIELD_TOKEN = re.compile(
    r"""'''.*?'''|\"\"\".*?\"\"\"|'[^']*'|"[^"]*"|[{}]""", re.DOTALL
)


class LimitError(Exception):
    pass


class Traced:
    """`origins` holds an offset in the file for each character of `text`."""

    # The branches whose other arm would have made it different.
    choices: frozenset[ast.If | ast.IfExp] = frozenset()

    def __init__(self, text: str, origins: Sequence[int]) -> None:
        self.text = text
        self.origins = origins

    def __getitem__(self, part: slice) -> Traced:
        return Traced(self.text[part], self.origins[part])

    def substitute(
        self, pattern: str, replace: Callable[[re.Match[str]], Traced | str]
    ) -> Traced:
        """Like re.sub. A plain replacement takes the origin of what it replaces."""

        def pieces() -> Iterator[Traced]:
            done = 0
            for match in re.finditer(pattern, self.text):
                yield self[done : match.start()]
                new = replace(match)
                yield (
                    made_at(self.origins[match.start()], new)
                    if isinstance(new, str)
                    else new
                )
                done = match.end()
            yield self[done:]

        return concatenate(pieces())


def plain(text: str) -> str:
    """In ASCII, so that a character is a byte."""
    return re.sub(r"[^\x01-\x7f]", "_", text)


def made_at(origin: int, text: str) -> Traced:
    return Traced(text, [origin] * len(text))


def concatenate(parts: Iterable[Traced]) -> Traced:
    texts: list[str] = []
    origins: list[int] = []
    for part in parts:
        texts.append(part.text)
        origins += part.origins
        if len(origins) > MAX_LENGTH:
            raise LimitError(f"a string is longer than {MAX_LENGTH} characters")
    return Traced("".join(texts), origins)


def field_end(source: str, start: int) -> int:
    depth = 0
    for token in FIELD_TOKEN.finditer(source, start):
        depth += (token[0] == "{") - (token[0] == "}")
        if depth == 0:
            return token.end()
    raise LimitError("an f-string's field has no end")


def literal_pieces(source: str, start: int, end: int) -> Iterator[Traced | int]:
    """The text of adjacent literals, and the offset of each field of an f-string.

    The syntax tree has the value of a literal, but not where its parts are.
    """
    at = start
    while (opening := OPENING.match(source, at, end)) and opening[2]:
        prefix, quote, at = opening[1].lower(), opening[2], opening.end()
        has_fields = "f" in prefix or "t" in prefix
        special = re.compile(rf"{quote}|[\\\r{'{}' if has_fields else ''}]")
        while stop := special.search(source, at, end):
            yield Traced(source[at : stop.start()], range(at, stop.start()))
            at, length, text = stop.start(), 1, stop[0]
            if text == quote:
                at = stop.end()
                break
            if text == "\r":
                text = "" if source.startswith("\r\n", at) else "\n"
            elif text == "\\" and "r" in prefix:
                text = kept[0] if (kept := RAW_ESCAPE.match(source, at)) else text
                length = len(text)
            elif text == "\\":
                if (escape := ESCAPE.match(source, at)) and escape[0][1] not in "{}":
                    length = len(escape[0])
                    known = "b" not in prefix or escape[0][1] not in "uUN"
                    text = (
                        ast.literal_eval(f'"""{escape[0]}"""') if known else escape[0]
                    )
            elif source.startswith(text * 2, at):
                length = 2
            else:
                yield at
                text, length = "", field_end(source, at) - at
            yield made_at(at, plain(text))
            at += length
