"""Works out the strings that expressions build, without running anything."""

from __future__ import annotations

import ast
import operator
import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, Union

from formatting import Formatter, Lookup, Unknown, Value
from traced import MAX_LENGTH, Traced, concatenate, literal_pieces, made_at, plain

Scope = dict[str, Value]
Branch = Union[ast.If, ast.IfExp]

MAX_ITEMS = 10_000
ARITHMETIC: dict[type[ast.operator], Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: lambda base, power: base**power if abs(power) < 64 else None,
    ast.LShift: lambda value, bits: value << bits if bits < 64 else None,
    ast.RShift: operator.rshift,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
}
# These leave source text as it is, as far as a compiler cares.
TRANSPARENT = {
    *("Template", "CodeTemplate", "from_string", "dedent", "cleandoc", "indent"),
    *("strip", "lstrip", "rstrip", "encode", "decode", "str", "bytes", "list", "tuple"),
}
# What these are given is for people.
MESSAGES = {"print", "debug", "info", "warn", "warning", "error"}
# The key of a dictionary, or of a call's keywords, under which more may hide.
REST = "**"
DEVICE_CODE = re.compile("__global__|__device__")


class Call(NamedTuple):
    name: str
    arguments: list[Value]
    named: Scope
    # What it is a method of.
    receiver: Value | None = None
    # Stands for what it makes, so that later calls can be matched with it.
    result: Unknown | None = None
    # Otherwise the receiver is what is called.
    is_method: bool = False
    origin: int = 0


class Pair(tuple[Value, ...]):
    """Written as a tuple of two, which cuda.core tells from a list of two."""


def items_in(value: Value | None) -> Iterator[Value]:
    if isinstance(value, tuple):
        for item in value:
            yield from items_in(item)
    elif value is not None:
        yield value


def strings_in(value: Value | None) -> Iterator[Traced]:
    return (item for item in items_in(value) if isinstance(item, Traced))


def is_code(value: Value | None) -> bool:
    """As opposed to one constant or type, for which a placeholder can stand."""
    pattern = r"[;{}#\n]|__|^-[DU]|^--(un)?define-macro"
    return any(re.search(pattern, each.text) for each in strings_in(value))


def child_expressions(node: ast.AST) -> Iterator[ast.expr]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.expr):
            yield child
        elif not isinstance(child, ast.stmt):
            yield from child_expressions(child)


def bound_names(node: ast.AST) -> Iterator[str]:
    for each in ast.walk(node):
        if isinstance(each, ast.arg):
            yield each.arg
        elif isinstance(each, ast.Name) and not isinstance(each.ctx, ast.Load):
            yield each.id


class Evaluator:
    """Where code depends on a branch, takes the arm that `takes_else` says."""

    def __init__(self, source: str, takes_else: Callable[[Branch], bool]) -> None:
        self.source = source
        self.takes_else = takes_else
        line_ends = re.finditer(r"\r\n|\r|\n", source)
        self.line_starts = [0, *(end.end() for end in line_ends)]
        self.formatter = Formatter()
        self.calls: list[Call] = []
        # The code in attributes, of whichever object.
        self.attributes: Scope = {}
        # The strings that no other has been built from.
        self.unused: dict[Traced, None] = {}
        # The branches at which device code was passed over.
        self.skipped: set[Branch] = set()
        # Before Python 3.12, what is in an f-string's field has no true place.
        self.field_origin: int | None = None

    def start(self, node: ast.expr | ast.stmt) -> int:
        if self.field_origin is not None:
            return self.field_origin
        return self.line_starts[node.lineno - 1] + node.col_offset

    def use(self, *parts: Value) -> frozenset[Branch]:
        strings = list(strings_in(parts))
        for each in strings:
            self.unused.pop(each, None)
        return frozenset().union(*(each.choices for each in strings))

    def built(self, result: Traced, *parts: Value) -> Traced:
        result.choices |= self.use(*parts)
        self.unused[result] = None
        return result

    def choose(self, node: Branch, first: Value, second: Value) -> Value | None:
        """The value after a branch whose arms give these two, if it is known."""
        if first is second or (isinstance(first, (int, float)) and first == second):
            return first
        if isinstance(first, dict) and isinstance(second, dict):
            both = first.keys() & second.keys()
            chosen = {key: self.choose(node, first[key], second[key]) for key in both}
            return {
                key: Unknown(key) if (value := chosen.get(key)) is None else value
                for key in first | second
            }
        if not is_code(first) and not is_code(second):
            return None
        taken, left = (second, first) if self.takes_else(node) else (first, second)
        if any(DEVICE_CODE.search(each.text) for each in strings_in(left)):
            self.skipped.add(node)
        self.use(left)

        def mark(value: Value) -> Value:
            if not isinstance(value, Traced):
                return (
                    type(value)(map(mark, value)) if isinstance(value, tuple) else value
                )
            copy = value[:]
            copy.choices = frozenset([node])
            return self.built(copy, value)

        # An empty list has no item to carry the choice.
        return mark((Traced("", []),) if taken == () else taken)

    def evaluate(self, node: ast.expr, scope: Scope) -> Value:
        value = self.known_value(node, scope)
        return Unknown(node) if value is None else value

    def known_value(self, node: ast.expr, scope: Scope) -> Value | None:
        if isinstance(node, ast.Constant):
            if isinstance(node.value, (str, bytes)):
                return self.literal(node, scope)
            return node.value if isinstance(node.value, (int, float)) else None
        if isinstance(node, ast.JoinedStr):
            return self.literal(node, scope)
        if isinstance(node, ast.Name):
            return scope.setdefault(node.id, Unknown(node))
        if isinstance(node, ast.Call):
            return self.call(node, scope)
        if isinstance(node, ast.Dict):
            return self.dictionary(node, scope)
        if isinstance(node, ast.Lambda) or hasattr(node, "generators"):
            scope = scope | {name: Unknown(name) for name in bound_names(node)}
        parts = [self.evaluate(child, scope) for child in child_expressions(node)]
        return self.from_parts(node, parts, scope)

    def from_parts(
        self, node: ast.expr, parts: list[Value], scope: Scope
    ) -> Value | None:
        if isinstance(node, ast.Attribute):
            if node.attr in self.attributes:
                return self.attributes[node.attr]
            return parts[0].member(node) if isinstance(parts[0], Unknown) else None
        if isinstance(node, ast.BinOp):
            return self.combine(node, *parts)
        if isinstance(node, ast.IfExp):
            return self.choose(node, *parts[1:])
        if isinstance(node, (ast.Tuple, ast.List)):
            items: list[Value] = []
            for element, part in zip(node.elts, parts):
                if isinstance(element, ast.Starred) and isinstance(part, tuple):
                    items += part[:MAX_ITEMS]
                else:
                    items.append(part)
            if len(items) >= MAX_ITEMS:
                return None
            is_pair = isinstance(node, ast.Tuple) and len(items) == 2
            return Pair(items) if is_pair else tuple(items)
        if isinstance(node, ast.Starred):
            return parts[0]
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
            return -parts[0] if isinstance(parts[0], (int, float)) else None
        if isinstance(node, ast.NamedExpr):
            scope[node.target.id] = parts[1]
            return parts[1]
        if isinstance(node, ast.Subscript):
            whole, key = parts
            if isinstance(whole, dict) and isinstance(key, Traced):
                return whole.get(key.text)
            if isinstance(whole, tuple) and isinstance(key, int):
                return dict(enumerate(whole)).get(key)
        return None

    def literal(self, node: ast.Constant | ast.JoinedStr, scope: Scope) -> Traced:
        parts: list[ast.expr] = (
            node.values if isinstance(node, ast.JoinedStr) else [node]
        )
        fields = (part for part in parts if isinstance(part, ast.FormattedValue))
        pieces: list[Traced | int]
        if self.field_origin is None:
            end = self.line_starts[(node.end_lineno or 1) - 1] + (
                node.end_col_offset or 0
            )
            pieces = list(literal_pieces(self.source, self.start(node), end))
        else:
            pieces = [
                made_at(self.field_origin, plain(str(part.value)))
                if isinstance(part, ast.Constant)
                else self.field_origin
                for part in parts
            ]
        texts = [
            self.field(next(fields), piece, scope) if isinstance(piece, int) else piece
            for piece in pieces
        ]
        return self.built(concatenate(texts), *texts)

    def field(self, node: ast.FormattedValue, origin: int, scope: Scope) -> Traced:
        outer, self.field_origin = self.field_origin, origin
        value = self.evaluate(node.value, scope)
        spec = self.evaluate(node.format_spec, scope) if node.format_spec else None
        self.field_origin = outer
        return self.formatter.traced(
            value, origin, spec.text if isinstance(spec, Traced) else ""
        )

    def dictionary(self, node: ast.Dict, scope: Scope) -> Scope:
        result: Scope = {}
        for key_node, value_node in zip(node.keys, node.values):
            key = self.evaluate(key_node, scope) if key_node else None
            value = self.evaluate(value_node, scope)
            if isinstance(key, Traced):
                result[key.text] = value
            elif not key and isinstance(value, dict):
                result |= value
            else:
                # An unknown key may be any of those before it.
                result = {REST: Unknown(node)}
        return result

    def combine(
        self, node: ast.BinOp | ast.AugAssign, left: Value, right: Value
    ) -> Value | None:
        operation = type(node.op)
        if isinstance(left, (int, float)) and isinstance(right, (int, float)):
            try:
                number = ARITHMETIC[operation](left, right)
            except (KeyError, TypeError, ValueError, ArithmeticError):
                return None
            return (
                number
                if isinstance(number, (int, float)) and abs(number) < 2**64
                else None
            )
        if operation is ast.Mod and isinstance(left, Traced):
            positional: list[Value] = (
                list(right) if isinstance(right, tuple) else [right]
            )
            named = right if isinstance(right, dict) else {}
            return self.fill(self.formatter.percent, left, Call("%", positional, named))
        if (
            operation is ast.Mult
            and isinstance(left, Traced)
            and isinstance(right, int)
        ):
            short = max(len(left.text), 1) * abs(right) < MAX_LENGTH
            return self.built(concatenate([left] * right), left) if short else None
        if operation is not ast.Add:
            return None
        if isinstance(left, tuple) or isinstance(right, tuple):
            items = [
                each if isinstance(each, tuple) else (each,) for each in (left, right)
            ]
            return items[0] + items[1] if len(items[0]) < MAX_ITEMS else None
        if isinstance(left, Traced) or isinstance(right, Traced):
            return self.join([left, right], self.start(node))
        return None

    def join(self, parts: list[Value], origin: int) -> Traced:
        """An unknown part is taken to stand where the text before it ends."""
        texts: list[Traced] = []
        for part in parts:
            texts.append(self.formatter.traced(part, origin))
            origin = texts[-1].origins[-1] if texts[-1].text else origin
        return self.built(concatenate(texts), *parts)

    def fill(
        self, method: Callable[[Traced, Lookup], Traced], template: Traced, call: Call
    ) -> Traced:
        values = {
            str(at): value for at, value in enumerate(call.arguments)
        } | call.named
        used: list[Value] = [template]

        def lookup(key: str) -> Value:
            used.append(values.setdefault(key, Unknown(key)))
            return used[-1]

        result = method(template, lookup)
        return self.built(result, *used)

    def call(self, node: ast.Call, scope: Scope) -> Value | None:
        function = node.func
        name: str = getattr(function, "attr", "") or getattr(function, "id", "")
        if name in MESSAGES:
            return None
        receiver = self.evaluate(
            function.value if isinstance(function, ast.Attribute) else function, scope
        )
        is_method = isinstance(function, ast.Attribute)
        call = Call(name, [], {}, receiver, Unknown(node), is_method, self.start(node))
        for argument in node.args:
            if not isinstance(argument, ast.Starred):
                call.arguments.append(self.evaluate(argument, scope))
            elif isinstance(items := self.evaluate(argument.value, scope), tuple):
                call.arguments.extend(items)
            else:
                call.named[REST] = Unknown(argument.value)
                break
        for keyword in node.keywords:
            value = self.evaluate(keyword.value, scope)
            if keyword.arg:
                call.named[keyword.arg] = value
            elif isinstance(value, dict):
                call.named.update(value)
            else:
                call.named[REST] = Unknown(keyword.value)
        self.calls.append(call)

        if isinstance(receiver, Traced) and isinstance(function, ast.Attribute):
            return self.string_method(receiver, call, self.start(node))
        first = call.arguments[0] if call.arguments else None
        if name in ("locals", "globals", "vars") and first is None:
            return dict(scope)
        if name in ("dict", "ProgramOptions"):
            given = {} if first is None else {REST: Unknown(node)}
            return (first if isinstance(first, dict) else given) | call.named
        if name == "nvrtcCreateProgram" and call.result:
            return Unknown("error"), call.result
        if name == "int" and isinstance(first, (int, float)) and abs(first) < 2**64:
            return int(first)
        if name == "str" and first is not None:
            return self.formatter.traced(first, self.start(node))
        return first if name in TRANSPARENT else call.result

    def string_method(self, text: Traced, call: Call, origin: int) -> Value | None:
        first, second = [*call.arguments, None, None][:2]
        if call.name == "format":
            return self.fill(self.formatter.braces, text, call)
        if method := {
            "format_map": self.formatter.braces,
            "substitute": self.formatter.dollars,
            "safe_substitute": self.formatter.dollars,
            "render": self.formatter.render,
        }.get(call.name):
            named = (first if isinstance(first, dict) else {}) | call.named
            return self.fill(method, text, Call(call.name, [], named))
        if call.name == "join" and isinstance(first, tuple):
            return self.join(
                [part for item in first for part in (text, item)][1:], origin
            )
        if call.name == "replace" and isinstance(first, Traced) and second is not None:
            new = self.formatter.show(second)
            old = re.escape(first.text) or "(?!)"
            return self.built(text.substitute(old, lambda _: new), text, first, second)
        if call.name == "split" and first is None and text.text.startswith("-"):
            return (text,)  # Options are split at blanks in any case.
        return text if call.name in TRANSPARENT else None
