"""Finds the CUDA source in the Python program on standard input. Runs none of it.

Prints JSON: `sources`, each a `text` with the input offset of every character in
`origins`; the `problem` that may have kept others from being found, or null; and the
`imports` that those sources lack. Such modules may follow the program, each after a
line with a null and its name.
"""

from __future__ import annotations

import ast
import io
import json
import re
import sys
import tokenize
from collections import Counter
from collections.abc import Callable, Iterator

from compilers import Source, compiled_sources
from expressions import (
    DEVICE_CODE,
    Branch,
    Evaluator,
    Scope,
    bound_names,
    child_expressions,
    is_code,
    items_in,
)
from formatting import Unknown, Value
from launches import Launch
from traced import LimitError, Traced

MAX_VARIANTS = 32
# A Markdown fence or a doctest's prompt.
PROSE = re.compile(r"^\s*(```|>>> )", re.MULTILINE)

Function = (ast.FunctionDef, ast.AsyncFunctionDef)


class Interpreter(Evaluator):
    """Follows assignments in order. Each function and loop is gone through once."""

    def __init__(
        self,
        source: str,
        takes_else: Callable[[Branch], bool],
        modules: dict[str, list[ast.stmt]],
    ) -> None:
        super().__init__(source, takes_else)
        self.modules = modules
        # The module that each imported name comes from.
        self.imported: dict[str, str] = {}

    def run(self, body: list[ast.stmt], scope: Scope, volatile: set[str]) -> None:
        self.volatile = volatile
        self.functions: list[ast.FunctionDef | ast.AsyncFunctionDef] = []
        self.execute_all(body, scope)
        # A function may run between any two assignments to a name.
        outside = (
            each for each in body if not isinstance(each, (*Function, ast.ClassDef))
        )
        counts = Counter(name for each in outside for name in bound_names(each))
        self.forget([name for name, count in counts.items() if count > 1], scope)
        for function in self.functions:
            for default in child_expressions(function.args):
                self.evaluate(default, scope)
            inner = scope | {name: Unknown(name) for name in bound_names(function.args)}
            self.run(function.body, inner, volatile)

    def forget(self, names: list[str], scope: Scope) -> None:
        for name in names:
            if not is_code(scope.get(name)) and scope.get(name) != ():
                scope[name] = Unknown(name)

    def execute_all(self, body: list[ast.stmt], scope: Scope) -> None:
        for statement in body:
            self.execute(statement, scope)

    def execute(self, node: ast.stmt, scope: Scope) -> None:
        if isinstance(node, Function):
            self.functions.append(node)
        elif isinstance(node, ast.ClassDef):
            inner = dict(scope)
            self.execute_all(node.body, inner)
            own = {
                name: value
                for name, value in inner.items()
                if scope.get(name) is not value
            }
            self.attributes |= {
                name: value for name, value in own.items() if is_code(value)
            }
        elif isinstance(node, (ast.Assign, ast.AnnAssign)) and node.value:
            value = self.evaluate(node.value, scope)
            for target in (
                node.targets if isinstance(node, ast.Assign) else [node.target]
            ):
                self.assign(target, value, scope)
        elif isinstance(node, ast.AugAssign):
            old, added = (
                self.evaluate(node.target, scope),
                self.evaluate(node.value, scope),
            )
            new = self.combine(node, old, added)
            self.assign(
                node.target, Unknown(node.target) if new is None else new, scope
            )
        elif isinstance(node, ast.If):
            self.branch(node, scope)
        elif isinstance(node, ast.Expr):
            self.perform(node.value, scope)
        elif isinstance(node, ast.ImportFrom):
            self.import_from(node, scope)
        elif isinstance(node, ast.Import):
            for alias in node.names:
                scope.pop(alias.asname or alias.name, None)
        elif not isinstance(node, (ast.Raise, ast.Assert)):
            self.execute_somehow(node, scope)

    def import_from(self, node: ast.ImportFrom, scope: Scope) -> None:
        module = "." * node.level + (node.module or "")
        exported: Scope = {}
        if body := self.modules.get(module):
            # The module's own kernels are checked with its own file.
            inner = Interpreter(self.source, self.takes_else, {})
            inner.formatter = self.formatter
            inner.run(body, exported, volatile_names(body))
        for alias in node.names:
            name = alias.asname or alias.name
            self.imported[name] = module
            scope.pop(name, None)
            if alias.name in exported:
                scope[name] = exported[alias.name]

    def execute_somehow(self, node: ast.stmt, scope: Scope) -> None:
        """A statement whose blocks may run any number of times."""
        changed = [] if isinstance(node, ast.With) else list(bound_names(node))
        self.forget(changed, scope)
        for expression in child_expressions(node):
            self.evaluate(expression, scope)
        for part in [node, *getattr(node, "handlers", []), *getattr(node, "cases", [])]:
            for block in ("body", "orelse", "finalbody"):
                self.execute_all(getattr(part, block, []), scope)
        self.forget(changed, scope)

    def perform(self, node: ast.expr, scope: Scope) -> None:
        # A string by itself is documentation.
        if isinstance(node, ast.Constant):
            return
        self.evaluate(node, scope)
        if not (isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute)):
            return
        if not isinstance(holder := node.func.value, ast.Name):
            return
        old = scope.get(holder.id)
        if isinstance(old, tuple) and node.func.attr in ("append", "extend"):
            added = self.calls[-1].arguments
            whole = node.func.attr == "extend" and added and isinstance(added[0], tuple)
            scope[holder.id] = (*old, *(items_in(added[0]) if whole else added))
        elif isinstance(old, (tuple, dict)):
            scope[holder.id] = Unknown(holder)

    def assign(self, target: ast.expr, value: Value, scope: Scope) -> None:
        if isinstance(target, ast.Name):
            if isinstance(value, Unknown) and not isinstance(value.spelling, ast.Name):
                value.spelling = target
            scope[target.id] = value
            self.forget([target.id] if target.id in self.volatile else [], scope)
        elif isinstance(target, ast.Attribute):
            if isinstance(holder := self.evaluate(target.value, scope), Unknown):
                holder.members.pop(target.attr, None)
            elif isinstance(holder, dict) and isinstance(target.value, ast.Name):
                scope[target.value.id] = holder | {target.attr: value}
            if is_code(value):
                self.attributes[target.attr] = value
        elif isinstance(target, ast.Subscript) and isinstance(target.value, ast.Name):
            table, key = scope.get(target.value.id), self.evaluate(target.slice, scope)
            if isinstance(table, dict) and isinstance(key, Traced):
                scope[target.value.id] = table | {key.text: value}
            else:
                scope[target.value.id] = Unknown(target.value)
        else:
            elements = getattr(target, "elts", [])
            if isinstance(value, tuple) and len(value) == len(elements):
                for element, item in zip(elements, value):
                    self.assign(element, item, scope)
            else:
                scope |= {name: Unknown(name) for name in bound_names(target)}

    def branch(self, node: ast.If, scope: Scope) -> None:
        self.evaluate(node.test, scope)
        before = self.attributes
        arms = []
        for block in (node.body, node.orelse):
            inner, self.attributes = dict(scope), dict(before)
            self.execute_all(block, inner)
            if not block or not isinstance(block[-1], (ast.Return, ast.Raise)):
                arms.append((inner, self.attributes))
        self.attributes = before
        if arms:
            self.merge(node, arms[0][0], arms[-1][0], scope)
            self.merge(node, arms[0][1], arms[-1][1], self.attributes)

    def merge(self, node: ast.If, first: Scope, second: Scope, into: Scope) -> None:
        for name, value in (first | second).items():
            chosen = self.choose(node, first.get(name, value), value)
            into[name] = Unknown(name) if chosen is None else chosen


def device_sources(interpreter: Interpreter) -> list[Source]:
    """What is seen to be compiled, and any other string that holds device code."""

    def functions(text: Traced) -> set[int]:
        return {text.origins[mark.start()] for mark in DEVICE_CODE.finditer(text.text)}

    sources = list(compiled_sources(interpreter.calls))
    compiled = set().union(*(functions(each.code) for each in sources))
    return sources + [
        Source(text, seen=False)
        for text in interpreter.unused
        if functions(text) - compiled and not PROSE.search(text.text)
    ]


def volatile_names(module: list[ast.stmt]) -> set[str]:
    return {
        name
        for statement in module
        for node in ast.walk(statement)
        if isinstance(node, (ast.Global, ast.Nonlocal))
        for name in node.names
    }


def parse_modules(source: str) -> dict[str, list[ast.stmt]]:
    """The program, under an empty name, and the modules that follow it."""
    modules = {}
    for part in re.finditer(r"(?:\A|\0(.*)\n)([^\0]*)", source):
        lines_before = len(re.findall(r"\r\n|\r|\n", source[: part.start(2)]))
        try:
            body = parse(part[2])
        except (SyntaxError, tokenize.TokenError):
            if not part[1]:
                raise
            continue
        modules[part[1] or ""] = [
            ast.increment_lineno(each, lines_before) for each in body
        ]
    return modules


def variants(source: str, lacking: set[str]) -> Iterator[Source]:
    """Goes through the program again for each arm that changes device code."""
    modules = parse_modules(source)
    program = modules.pop("")
    volatile = volatile_names(program)
    targets: list[Branch | None] = [None]
    for target in targets:

        def takes_else(node: Branch, target: Branch | None = target) -> bool:
            arm = node.orelse if isinstance(node, ast.If) else [node.orelse]
            return target is not None and (
                ast.dump(node.test) == ast.dump(target.test)
                or any(target in ast.walk(part) for part in arm)
            )

        interpreter = Interpreter(source, takes_else, modules)
        interpreter.run(program, {}, volatile)
        sources = device_sources(interpreter)
        for each in sources:
            yield each._replace(
                code=interpreter.formatter.spell_placeholders(each.code)
            )
        lacking.update(
            interpreter.imported[str(unknown)]
            for unknown, mark in interpreter.formatter.unknowns.items()
            if str(unknown) in interpreter.imported
            and any(mark in each.code.text for each in sources)
        )
        choices = interpreter.skipped.union(*(each.code.choices for each in sources))
        in_order = sorted(choices, key=interpreter.start)
        targets += [choice for choice in in_order if choice not in targets]
        if len(targets) > MAX_VARIANTS:
            raise LimitError(f"more than {MAX_VARIANTS} branches shape the source")


def logical_lines(source: str) -> Iterator[tuple[int, str]]:
    """Each statement's first line number and its text."""
    lines = io.StringIO(source, newline=None).readlines()
    first = 0
    layout = (tokenize.NL, tokenize.COMMENT, tokenize.INDENT, tokenize.DEDENT)
    for token in tokenize.generate_tokens(iter([*lines, ""]).__next__):
        if token.type == tokenize.NEWLINE and first:
            yield first, "".join(lines[first - 1 : token.end[0]])
            first = 0
        elif token.type not in layout:
            first = first or token.start[0]


def parse(source: str) -> list[ast.stmt]:
    """Python 2, or a newer Python than this one, is read statement by statement."""
    try:
        return ast.parse(source).body
    except SyntaxError as error:
        whole_error = error
    module: list[ast.stmt] = []
    for number, text in logical_lines(source):
        indented = text[0] in " \t"
        try:
            tree = ast.parse("if 1:\n" * indented + text)
        except SyntaxError:
            if DEVICE_CODE.search(text):
                raise whole_error from None
            # It may be the head of a function or a loop, which binds these.
            if re.match(r"\s*(def|for)\b", text):
                names = [ast.alias(name) for name in re.findall(r"\w+", text)]
                module.append(ast.Import(names))
            continue
        ast.increment_lineno(tree, number - 1 - indented)
        module += getattr(tree.body[0], "body", []) if indented else tree.body
    return module


def to_ascii(data: bytes) -> str:
    """One character for each byte, whatever the encoding, so that offsets hold."""
    data = re.sub(rb"\A\xef\xbb\xbf", b"\f\f\f", data)
    letters = bytes(ord("a") + byte % 26 for byte in range(128))
    return data.translate(bytes(range(128)) + letters).decode()


def extract(data: bytes) -> dict[str, object]:
    source = to_ascii(data)
    sources: dict[tuple[object, ...], dict[str, object]] = {}
    launches: dict[tuple[object, ...], dict[Launch, None]] = {}
    problem = None
    lacking: set[str] = set()
    try:
        for each in variants(source, lacking):
            fields = each._asdict()
            del fields["code"]
            fields |= {"text": each.code.text, "origins": tuple(each.code.origins)}
            del fields["launches"]
            # The same source may be compiled and launched in several places.
            launches.setdefault(key := tuple(fields.values()), {}).update(
                dict.fromkeys(each.launches)
            )
            sources[key] = fields | {
                "launches": [launch._asdict() for launch in launches[key]]
            }
    except SyntaxError as error:
        problem = f"Python cannot parse line {error.lineno}: {error.msg}"
    except (tokenize.TokenError, ValueError) as error:
        problem = f"Python cannot parse it: {error.args[0]}"
    except (RecursionError, MemoryError):
        problem = "it is nested too deeply"
    except LimitError as error:
        problem = str(error)
    if problem:
        problem += "; save its CUDA source as a .cu file and check that, or exclude it"
    return {
        "sources": list(sources.values()),
        "problem": problem,
        "imports": sorted(lacking),
    }


def main() -> None:
    print(json.dumps(extract(sys.stdin.buffer.read())))
