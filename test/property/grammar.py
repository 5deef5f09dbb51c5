"""Expands the rules in grammar/ into random kernels.

`rule NAME(PARAMETER, ...)` starts a rule, and `|` or `|WEIGHT` each of its
alternatives. In an alternative, `#` is a number that no other expansion has,
and `$NAME(ARGUMENT, ...)` is a rule, a parameter, a variable or one of:

    $pick(A, B, ...)   one of its arguments
    $maybe(A)          A or nothing
    $set(NAME, A)      nothing; from here on, the variable $NAME is A
    $global(A)         nothing; A goes in front of the kernel
    $cpp(A)            the directive #A

Arguments are expanded once, before the rule, and the last may hold commas.
simulator.py relies on the layout that the rules keep: one statement a line,
braces around every loop's body, and `phase` in the name of whatever is called
and holds a sync point.
"""

import functools
import itertools
import random
import re
from dataclasses import dataclass, field
from pathlib import Path

FAMILIES = ("flow", "tangle", "index", "stride", "memory", "warp", "mask")
# From this depth on each rule takes its first alternative, which must not recurse.
MAX_DEPTH = 10
RULES = Path(__file__).with_name("grammar")
REFERENCE = re.compile(r"\$(\w+)")


@dataclass
class Rule:
    parameters: list[str]
    alternatives: list[str] = field(default_factory=list)
    weights: list[int] = field(default_factory=list)


@functools.cache
def load_rules(folder=RULES):
    rules = {}
    for path in sorted(folder.glob("*.rules")):
        for line in path.read_text().splitlines():
            if header := re.fullmatch(r"rule (\w+)(?:\((.*)\))?", line):
                rule = rules[header[1]] = Rule(re.findall(r"\w+", header[2] or ""))
            elif start := re.fullmatch(r"\|(\d*) ?(.*)", line):
                rule.weights.append(int(start[1] or 1))
                rule.alternatives.append(start[2])
            elif line.startswith(" "):
                rule.alternatives[-1] += "\n" + line.strip()
    return rules


def split_arguments(text, opening):
    """The arguments in the parentheses at `opening`, and where they end."""
    arguments, start, depth = [], opening + 1, 0
    for at in range(opening, len(text)):
        depth += (text[at] in "({[") - (text[at] in ")}]")
        if depth == 0 or (depth == 1 and text[at] == ","):
            arguments.append(text[start:at].strip())
            start = at + 1
        if depth == 0:
            return arguments, at + 1
    raise ValueError(f"unbalanced parentheses in {text!r}")


@functools.cache
def parse(text):
    """Triples of plain text, the name referred to after it, and its arguments."""
    parts, at = [], 0
    while reference := REFERENCE.search(text, at):
        arguments, end = [], reference.end()
        if text.startswith("(", end):
            arguments, end = split_arguments(text, end)
        parts.append((text[at : reference.start()], reference[1], arguments))
        at = end
    return [*parts, (text[at:], None, [])]


class Expander:
    def __init__(self, rng, folder=RULES):
        self.rules = load_rules(folder)
        self.rng = rng
        self.globals = []
        self.variables = {}
        self.numbers = itertools.count(1)

    def expand(self, text, scope, depth=0):
        return "".join(
            plain.replace("#", scope["#"])
            + (self.refer(name, rest, scope, depth) if name else "")
            for plain, name, rest in parse(text)
        )

    def refer(self, name, arguments, scope, depth):
        if name == "pick":
            return self.expand(self.rng.choice(arguments), scope, depth)
        if name == "maybe":
            return self.expand(self.rng.choice([*arguments, ""]), scope, depth)
        values = [self.expand(argument, scope, depth) for argument in arguments]
        if name == "set":
            self.variables[values[0]] = values[1]
            return ""
        if name == "global":
            self.globals.append(", ".join(values))
            return ""
        if name == "cpp":
            return "#" + ", ".join(values)
        if name in scope:
            return scope[name]
        if name in self.variables:
            return self.variables[name]
        rule = self.rules[name]
        if len(values) > len(rule.parameters):
            last = len(rule.parameters) - 1
            values[last:] = [", ".join(values[last:])]
        (text,) = self.rng.choices(rule.alternatives, rule.weights)
        inner = dict(
            zip(rule.parameters, values, strict=True), **{"#": str(next(self.numbers))}
        )
        return self.expand(
            text if depth < MAX_DEPTH else rule.alternatives[0], inner, depth + 1
        )


def indent(lines):
    """Lays lines out by their braces, and drops the empty ones."""
    result, depth = [], 0
    for line in filter(None, map(str.strip, lines)):
        result.append("  " * (depth - line.startswith("}")) + line)
        depth += line.count("{") - line.count("}")
    return result


def generate(seed, families=FAMILIES, folder=RULES):
    """The family and the lines of the kernel that has this seed."""
    family = families[seed % len(families)]
    expander = Expander(random.Random(seed), folder)
    kernel = expander.expand(f"${family}", {"#": "0"})
    return family, indent("\n".join([*expander.globals, kernel]).splitlines())
