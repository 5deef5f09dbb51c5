"""Shrinks a kernel for as long as it shows the same kind of problem."""

import re
from dataclasses import replace

from grammar import indent

# Parentheses that belong to no call, statement, declarator or cast.
GROUP = re.compile(r"(?<![\w>\])])(?<!if )(?<!for )(?<!while )(?<!switch )\((?!\*)")


def closing(text, opening):
    depth = 0
    for at in range(opening, len(text)):
        depth += (text[at] == "(") - (text[at] == ")")
        if depth == 0:
            return at
    raise ValueError(f"unbalanced parentheses in {text!r}")


def edits(lines):
    """Each is a dict of new text by line index; the larger ones come first."""
    # Half a conditional would spoil the other kernels of the batch.
    code = [(at, line) for at, line in enumerate(lines) if "#" not in line]
    opened = []
    for at, line in code:
        change = line.count("{") - line.count("}")
        if change > 0:
            opened.append(at)
        elif change < 0:
            first = opened.pop()
            yield dict.fromkeys(range(first, at + 1), "")
            if lines[first].startswith(" ") and "switch" not in lines[first]:
                yield {first: "", at: ""}
    for at, line in code:
        if line.count("{") == line.count("}") and "__global__" not in line:
            yield {at: ""}
    for at, line in code:
        for group in GROUP.finditer(line):
            yield {
                at: line[: group.start()]
                + "1"
                + line[closing(line, group.start()) + 1 :]
            }
        for value in re.finditer(r"(?<= = )[^,;(){}]{2,}(?=;$)", line):
            yield {at: line[: value.start()] + "1" + line[value.end() :]}


def apply(kernel, edit):
    return replace(
        kernel, lines=indent(edit.get(*each) for each in enumerate(kernel.lines))
    )


def survivors(judge, kernel, candidates, problem):
    """The edits that compile and keep the problem, with their outcomes."""
    while candidates:
        broken = judge.ill_formed([apply(kernel, edit) for edit in candidates])
        if not broken:
            outcomes = judge([apply(kernel, edit) for edit in candidates])
            pairs = zip(candidates, outcomes, strict=True)
            return [
                (edit, outcome)
                for edit, outcome in pairs
                if problem in outcome.problems
            ]
        candidates = [
            edit for index, edit in enumerate(candidates) if index not in broken
        ]
    return []


def reduce(judge, outcome, problem):
    while singles := survivors(
        judge, outcome.kernel, list(edits(outcome.kernel.lines)), problem
    ):
        # Most edits that work alone work together, which saves rounds.
        combined = [{}]
        for edit, _ in singles:
            if combined[-1].keys().isdisjoint(edit):
                combined.append(combined[-1] | edit)
        together = survivors(judge, outcome.kernel, combined[2:], problem)
        outcome = min(
            (each for _, each in singles + together), key=lambda o: len(o.kernel.text)
        )
    return outcome
