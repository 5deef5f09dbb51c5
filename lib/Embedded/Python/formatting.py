"""Python's ways to fill in a template, for values that may be unknown."""

from __future__ import annotations

import ast
import itertools
import re
from collections.abc import Callable
from typing import Union

from traced import Traced, made_at


class Unknown:
    """A value that only running the program would tell."""

    def __init__(self, spelling: ast.expr | str) -> None:
        self.spelling = spelling
        self.members: dict[str, Unknown] = {}

    def member(self, node: ast.Attribute) -> Unknown:
        return self.members.setdefault(node.attr, Unknown(node))

    def __str__(self) -> str:
        """Short, on one line, and with no braces."""
        text = (
            self.spelling
            if isinstance(self.spelling, str)
            else ast.unparse(self.spelling)
        )
        return re.sub(r"[^ -z|~]", " ", text)[:60].strip() or "value"


Value = Union[Traced, Unknown, int, float, "tuple[Value, ...]", "dict[str, Value]"]
Lookup = Callable[[str], Value]

# A placeholder is one private-use character, which no template syntax touches.
FIRST_PLACEHOLDER = 0xF0000
PLACEHOLDER = "[\U000f0000-\U0010ffff]"
# Wider fields than this are no CUDA source.
HUGE_WIDTH = re.compile(r"\d{4}")


class Formatter:
    def __init__(self) -> None:
        self.unknowns: dict[Unknown, str] = {}

    def show(self, value: Value, spec: str = "", percent: bool = False) -> Traced | str:
        if isinstance(value, Traced):
            return value
        if isinstance(value, (int, float)) and not HUGE_WIDTH.search(spec):
            try:
                return spec % value if percent else format(value, spec)
            except (TypeError, ValueError, OverflowError):
                pass
        unknown = value if isinstance(value, Unknown) else Unknown("value")
        character = chr(FIRST_PLACEHOLDER + len(self.unknowns))
        return self.unknowns.setdefault(unknown, character)

    def traced(self, value: Value, origin: int, spec: str = "") -> Traced:
        shown = self.show(value, spec)
        return made_at(origin, shown) if isinstance(shown, str) else shown

    def percent(self, template: Traced, lookup: Lookup) -> Traced:
        """`template % values`. A position is looked up as its digits."""
        positions = itertools.count()

        def fill(field: re.Match[str]) -> Traced | str:
            if field[0] == "%%":
                return "%"
            value = lookup(field[1] or str(next(positions)))
            return self.show(value, f"%{field[2]}", percent=True)

        pattern = r"%%|%(?:\((\w+)\))?([-#0 +]*\d*(?:\.\d+)?[hlL]?[diouxXeEfFgGcrsa])"
        return template.substitute(pattern, fill)

    def braces(self, template: Traced, lookup: Lookup) -> Traced:
        """`template.format(...)`."""
        positions = itertools.count()

        def fill(field: re.Match[str]) -> Traced | str:
            if field[0] in ("{{", "}}"):
                return field[0][0]
            return self.show(lookup(field[1] or str(next(positions))), field[2] or "")

        return template.substitute(
            r"\{\{|\}\}|\{([\w.\[\]]*)(?:!\w)?(?::([^{}]*))?\}", fill
        )

    def dollars(self, template: Traced, lookup: Lookup) -> Traced:
        """`string.Template(template).substitute(...)`."""

        def fill(field: re.Match[str]) -> Traced | str:
            if field[0] == "$$":
                return "$"
            value = lookup(name := field[1] or field[2])
            # A later call may fill in what this one was not given.
            is_missing = isinstance(value, Unknown) and value.spelling == name
            return field[0] if is_missing else self.show(value)

        return template.substitute(r"\$\$|\$([A-Za-z_]\w*)|\$\{(\w+)\}", fill)

    def render(self, template: Traced, lookup: Lookup) -> Traced:
        """Jinja and Mako. An `if` becomes an `#if`, and a loop's body stands once."""

        def fill(field: re.Match[str]) -> Traced | str:
            control = re.match(r"\s*\{?%-?\s*(\w+)\s*(.*?)[\s:-]*(%\})?$", field[0])
            keyword = control[1] if control else ""
            if control and keyword in ("if", "elif"):
                return f"\n#{keyword} {self.show(Unknown(control[2]))}\n"
            if keyword in ("else", "endif"):
                return f"\n#{keyword}\n"
            if keyword in ("for", "endfor", "set"):
                return " "
            return self.show(lookup((field[1] or field[2] or field[0]).strip()))

        pattern = (
            r"(?m)\{\{([^{}\n]+)\}\}|\$\{([^{}\n]+)\}|\{%.*?%\}|^[ \t]*%[ \t]*[a-z].*"
        )
        return template.substitute(pattern, fill)

    def spell_placeholders(self, source: Traced) -> Traced:
        """Writes each as `${spelling}`, with one spelling for each value."""
        unknowns = list(self.unknowns)
        spellings: dict[str, str] = {}

        def spell(match: re.Match[str]) -> str:
            if match[0] not in spellings:
                spelling = str(unknowns[ord(match[0]) - FIRST_PLACEHOLDER])
                while spelling in spellings.values():
                    spelling += " "
                spellings[match[0]] = spelling
            return f"${{{spellings[match[0]]}}}"

        return source.substitute(PLACEHOLDER, spell)
