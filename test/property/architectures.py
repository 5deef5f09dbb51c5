"""Judges kernels that vary by __CUDA_ARCH__, by running them once for each."""

import re
from dataclasses import replace

from judge import Judge, Outcome
from kernels import ARCHITECTURES, Batch


def distinct(kernel, architectures):
    """One of each set of architectures that the kernel cannot tell apart."""
    starts = set()
    for at_least, pivot in re.findall(r"(>= |< )?\b(\d+)\b", kernel.text):
        if int(pivot) in ARCHITECTURES:
            starts |= {int(pivot)} if at_least else {int(pivot), int(pivot) + 1}
    classes = {sum(arch >= start for start in starts): arch for arch in architectures}
    return classes.values()


def merge(kernel, variants):
    outcome = Outcome(
        kernel,
        flagged=variants[0].flagged,
        diverges=any(each.diverges for each in variants),
        unclear=any(each.unclear for each in variants),
    )
    outcome.depends_on_arch = outcome.diverges and not all(
        each.diverges for each in variants
    )
    for each in variants:
        for problem, text in each.problems.items():
            outcome.problems[problem] = f"sm_{each.kernel.arch // 10}: {text}"
    if outcome.diverges or outcome.unclear:
        outcome.problems.pop("false-alarm", None)
    return outcome


class ArchitectureJudge(Judge):
    """What diverges on any of the architectures has to be reported."""

    def __init__(self, checker, simulator, architectures):
        super().__init__(checker, simulator)
        self.architectures = architectures

    def variants(self, kernels):
        """Pairs of a kernel's index and the kernel on one architecture."""
        return [
            (index, replace(kernel, arch=arch))
            for index, kernel in enumerate(kernels)
            for arch in distinct(kernel, self.architectures)
        ]

    def __call__(self, kernels):
        owners, variants = zip(*self.variants(kernels), strict=True)
        outcomes = [[] for _ in kernels]
        for owner, outcome in zip(owners, super().__call__(variants), strict=True):
            outcomes[owner].append(outcome)
        return list(map(merge, kernels, outcomes))

    def ill_formed(self, kernels):
        owners, variants = zip(*self.variants(kernels), strict=True)
        return {owners[index] for index in super().ill_formed(variants)}

    def verdicts(self, kernels):
        # In one file, a kernel would be checked for the others' architectures too.
        return self.checker.check_apart(Batch(kernels))

    def replay(self, samplers, verdicts, outcomes):
        """An example does not say for which architecture it holds."""
