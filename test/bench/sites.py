"""Finds the places in a tree where a statement can go into GPU code.

This reads the text alone, so that it also finds the code that synclint overlooks.
"""

import bisect
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

SUFFIXES = {
    *(".cu", ".cuh", ".hip", ".c", ".cc", ".cpp", ".cxx"),
    *(".h", ".hh", ".hpp", ".hxx", ".inl", ".inc"),
}
COMMENT = r"//(?:\\\r?\n|[^\n])*|/\*.*?\*/"
STRING = r'"(?:\\.|[^"\\\n])*"'
TOKEN = re.compile(
    rf"(?P<comment>{COMMENT})"
    rf"|\#(?:{COMMENT}|{STRING}|\\\r?\n|[^\n])*"
    r'|(?:u8|[uUL])?R"(?P<fence>[^\s()\\]*)\(.*?\)(?P=fence)"'
    rf"|{STRING}|'(?:\\.|[^'\\\n])*'|\d[\w.']*|\w+|::|->|[=!<>]=|\S",
    re.S,
)
ON_DEVICE = r"(__CUDA_ARCH__|__HIP_DEVICE_COMPILE__|__cplusplus)"
ALWAYS = re.compile(rf"(el)?if(1|true|def{ON_DEVICE}|defined{ON_DEVICE})")
NEVER = re.compile(rf"(el)?if(0|false|ndef{ON_DEVICE}|!defined{ON_DEVICE})")
ATTRIBUTES = {"__align__", "alignas", "__attribute__", "__declspec", "decltype"}
ENDS_THREAD = {"return", "goto", "__trap", "__builtin_trap", "__builtin_unreachable"}


@dataclass
class Region:
    """One arm of a conditional that is not an include guard."""

    first_line: int
    last_line: int
    # The directives from the #if to this arm's, which all decide it.
    directives: list[range]
    macros: set[str]


class Token(NamedTuple):
    text: str
    offset: int
    line: int
    regions: tuple[Region, ...]


class Site(NamedTuple):
    offset: int
    line: int
    column: int
    regions: tuple[Region, ...]


@dataclass
class Function:
    file: str
    name: str
    lines: range
    sites: list[Site] = field(default_factory=list)


@dataclass
class Conditional:
    arm: Region | None = None
    is_dead: bool = False
    is_settled: bool = False
    has_live_arm: bool = False


def words(text):
    return re.findall(r"[A-Za-z_]\w*", text)


class Source:
    """A file's tokens, without comments and arms that no device code can take.

    Of each conditional there remain `#if`, an `#else` between two arms, and
    `#endif`. Other directives are `#`.
    """

    def __init__(self, name, text):
        self.name = name
        self.tokens = []
        self.macros = []
        self.line_starts = [0, *(m.end() for m in re.finditer("\n", text))]
        self.open = []
        self.text = text
        for match in TOKEN.finditer(text):
            if match[0].startswith("#"):
                self.read_directive(match)
            elif not match["comment"]:
                self.add(match[0], match.start())

    def line_of(self, offset):
        return bisect.bisect_right(self.line_starts, offset)

    def is_dead(self):
        return any(conditional.is_dead for conditional in self.open)

    def add(self, text, offset):
        if not self.is_dead():
            regions = tuple(c.arm for c in self.open if c.arm)
            self.tokens.append(Token(text, offset, self.line_of(offset), regions))

    def read_directive(self, match):
        text = re.sub(rf"{COMMENT}|\\\r?\n", " ", match[0][1:], flags=re.S)
        keyword, *rest = words(text) or [""]
        lines = range(self.line_of(match.start()), self.line_of(match.end()) + 1)
        if keyword in ("if", "ifdef", "ifndef"):
            self.add("#if", match.start())
            self.open.append(Conditional())
            self.begin_arm(match, text, lines)
        elif keyword in ("else", "elif", "elifdef", "elifndef") and self.open:
            self.begin_arm(match, text, lines)
        elif keyword == "endif" and self.open:
            if arm := self.open.pop().arm:
                arm.last_line = lines[0]
            self.add("#endif", match.start())
        else:
            if keyword == "define" and rest and "{" not in text and not self.is_dead():
                self.macros.append((rest[0], set(rest[1:])))
            self.add("#", match.start())

    def begin_arm(self, match, text, lines):
        conditional = self.open[-1]
        condition = re.sub(r"[\s()]", "", text)
        conditional.is_dead = conditional.is_settled or bool(NEVER.fullmatch(condition))
        conditional.is_settled |= bool(ALWAYS.fullmatch(condition))
        keyword, *macros = (word for word in words(text) if word != "defined")
        arm = Region(lines[0], len(self.line_starts), [lines], set(macros))
        if earlier := conditional.arm:
            earlier.last_line = lines[0]
            arm.directives += earlier.directives
            arm.macros |= earlier.macros
        is_guard = keyword == "ifndef" and re.match(
            rf"\s*#\s*define\s+{macros[0]}\b", self.text[match.end() :]
        )
        conditional.arm = None if is_guard else arm
        if not conditional.is_dead:
            if conditional.has_live_arm:
                self.add("#else", match.start())
            conditional.has_live_arm = True

    def follow(self, start):
        """Yields the indices of the tokens from `start` on, in one configuration."""
        skipping = 0
        for index in range(start, len(self.tokens)):
            text = self.tokens[index].text
            if skipping:
                skipping += (text == "#if") - (text == "#endif")
            elif text == "#else":
                skipping = 1
            elif not text.startswith("#"):
                yield index

    def find_body(self, marker):
        """The name and opening brace of the function that `marker` is part of."""
        depth, angles, name, initialises, previous = 0, 0, None, False, ""
        for index in self.follow(marker):
            text = self.tokens[index].text
            is_member = initialises and previous not in (")", "}", ".")
            if depth == 0 and text == "{" and not is_member:
                return (name, index) if name else None
            if depth == 0 and text in (";", ")", "}", "]"):
                return None
            if depth == 0 and text == "(" and previous not in ATTRIBUTES:
                is_early = name in (None, "__launch_bounds__", "__cluster_dims__")
                if is_early:
                    name = previous if words(previous) else "operator"
            elif depth == 0 and previous != "operator":
                angles += (text == "<") - (text == ">")
                if text == "=" and angles <= 0 and previous not in "+-*/%&|^":
                    return None
                initialises |= text == ":" and name is not None
            depth += (text in ("(", "[", "{")) - (text in (")", "]", "}"))
            previous = text
        return None

    def find_end(self, brace):
        depth = 0
        for index in self.follow(brace):
            depth += {"{": 1, "}": -1}.get(self.tokens[index].text, 0)
            if depth == 0:
                return index
        return None

    def site(self, token, offset):
        column = offset - self.line_starts[token.line - 1] + 1
        return Site(offset, token.line, column, token.regions)

    def find_sites(self, brace, end):
        """The start of the body, and of each arm among its outermost statements."""
        sites = [self.site(self.tokens[brace], self.tokens[brace].offset + 1)]
        depth, previous, has_ended, saved = 0, "{", False, []
        for index in range(brace + 1, end):
            token, before = self.tokens[index], self.tokens[index - 1].text
            if token.text == "#if":
                saved.append((depth, previous, has_ended))
            elif token.text == "#else" and saved:
                depth, previous, has_ended = saved[-1]
            elif token.text == "#endif":
                del saved[-1:]
            elif not token.text.startswith("#"):
                if (
                    before in ("#if", "#else")
                    and previous in (";", "{", "}")
                    and token.text not in ("else", "while", ";")
                    and not (depth or has_ended)
                ):
                    sites.append(self.site(token, token.offset))
                has_ended |= depth == 0 and token.text in ENDS_THREAD
                depth += (token.text in ("(", "{")) - (token.text in (")", "}"))
                previous = token.text
        return sites

    def find_functions(self, markers, constant):
        functions = {}
        for index, token in enumerate(self.tokens):
            body = self.find_body(index) if token.text in markers else None
            if not body or body[1] in functions:
                continue
            name, brace = body
            first = index
            while first and self.tokens[first - 1].text[0] not in ";{}#":
                first -= 1
            end = self.find_end(brace)
            # A barrier would make a constexpr function's uses ill-formed.
            if end and not any(t.text in constant for t in self.tokens[first:brace]):
                lines = range(self.tokens[first].line, self.tokens[end].line + 1)
                sites = self.find_sites(brace, end)
                functions[brace] = Function(self.name, name, lines, sites)
        return list(functions.values())


def with_macros_for(names, macros):
    """Adds each macro that expands to one of the names in some configuration."""
    names = set(names)
    while more := {name for name, body in macros if body & names} - names:
        names |= more
    return names


def find_functions(tree: Path, more_markers=()):
    """The kernels and device functions that have a body and are not constexpr."""
    sources = [
        # In Latin-1, offsets and columns count bytes.
        Source(path.relative_to(tree).as_posix(), path.read_bytes().decode("latin-1"))
        for path in sorted(tree.rglob("*"))
        if path.suffix in SUFFIXES and path.is_file() and not path.is_symlink()
    ]
    macros = [macro for source in sources for macro in source.macros]
    markers = with_macros_for({"__global__", "__device__", *more_markers}, macros)
    constant = with_macros_for({"constexpr", "consteval"}, macros)
    return [f for source in sources for f in source.find_functions(markers, constant)]
