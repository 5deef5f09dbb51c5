"""The calls that launch compiled kernels, as PyCUDA and CuPy write them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from expressions import REST, Call, items_in
from formatting import PLACEHOLDER, Unknown, Value
from traced import Traced

# NumPy's and CuPy's scalar types.
INTEGER_TYPE = re.compile(r"u?int(8|16|32|64|c|p)|bool_")
INT64 = range(-(2**63), 2**63)
UNKNOWN_SHAPE = (None, None, None)
# The methods of a kernel that launch it. They take the grid and the block first.
PREPARED = ("prepared_call", "prepared_async_call", "prepared_timed_call")


class Launch(NamedTuple):
    """See ForeignLaunch in Linking.h."""

    kernel: str
    origin: int = 0
    grid: tuple[int | None, ...] = UNKNOWN_SHAPE
    block: tuple[int | None, ...] = UNKNOWN_SHAPE
    arguments: tuple[int | None, ...] = ()


def integer(value: Value) -> int | None:
    return int(value) if isinstance(value, int) and value in INT64 else None


def shape(value: Value | None) -> tuple[int | None, ...]:
    if not isinstance(value, tuple) or not 1 <= len(value) <= 3:
        return UNKNOWN_SHAPE
    # What is not known may have been a starred list, of any length.
    rest = 1 if all(isinstance(each, int) for each in value) else None
    return (*map(integer, value), rest, rest)[:3]


def kernel_name(call: Call) -> str | None:
    """The name of the kernel that `call` gives, if it gives one by a constant."""
    position = {"get_function": 0, "RawKernel": 1}.get(call.name)
    if position is None:
        return None
    name = call.named.get("name", dict(enumerate(call.arguments)).get(position))
    if isinstance(name, Traced) and not re.search(PLACEHOLDER, name.text):
        return name.text.lstrip("&")
    return None


def looks_like_launch(call: Call) -> bool:
    """CuPy takes a grid, a block and a tuple of arguments."""
    given = dict(zip(("grid", "block", "args"), call.arguments)) | call.named
    return (
        "block" in call.named
        or call.name in PREPARED
        or ("block" in given and isinstance(given.get("args"), tuple))
        or ("args" in given and isinstance(given.get("block"), tuple))
    )


class Launches:
    def __init__(self, calls: Sequence[Call]) -> None:
        self.calls = calls
        self.makers = {call.result: call for call in calls}

    def maker(self, value: Value | None) -> Call | None:
        return self.makers.get(value) if isinstance(value, Unknown) else None

    def argument(self, value: Value) -> int | None:
        made = self.maker(value)
        if made and INTEGER_TYPE.fullmatch(made.name) and len(made.arguments) == 1:
            return integer(made.arguments[0])
        return integer(value)

    def read(self, call: Call, kernel: str) -> Launch:
        if REST in call.named:
            return Launch(kernel)
        given = call.named
        if call.name in PREPARED:
            # A stream may come before the arguments.
            given = dict(zip(("grid", "block"), call.arguments)) | given
            arguments: Value = ()
        elif "block" in given and "args" not in given:
            given = {"grid": (1,)} | given
            arguments = tuple(call.arguments)
        else:
            given = dict(zip(("grid", "block", "args"), call.arguments)) | given
            arguments = given.get("args", ())
        return Launch(
            kernel,
            call.origin,
            shape(given.get("grid")),
            shape(given.get("block")),
            tuple(map(self.argument, arguments))
            if isinstance(arguments, tuple)
            else (),
        )

    def is_of(self, getter: Call, compiler: Call) -> bool:
        """Whether the kernel that `getter` gives may be one that `compiler` made."""
        module = getter if getter.name == "RawKernel" else self.maker(getter.receiver)
        return module is compiler or not (
            module and re.fullmatch(r"Raw(Kernel|Module)|\w*SourceModule", module.name)
        )

    def of(self, compiler: Call) -> tuple[Launch, ...]:
        """Nothing unless one is followed: other calls can look like launches."""
        found = tuple(dict.fromkeys(self.find(compiler)))
        return found if any(each.kernel for each in found) else ()

    def find(self, compiler: Call) -> Iterator[Launch]:
        """A launch with no shape stands for those that could not be followed."""
        for call in self.calls:
            getter = self.maker(call.receiver)
            kernel = kernel_name(getter) if getter else None
            if not getter or kernel is None:
                if looks_like_launch(call):
                    yield Launch("")
            elif self.is_of(getter, compiler) and (
                call.name in PREPARED or not call.is_method
            ):
                yield self.read(call, kernel)
            for value in items_in((*call.arguments, *call.named.values())):
                if (made := self.maker(value)) and (passed := kernel_name(made)):
                    yield Launch(passed)
