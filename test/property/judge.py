"""Compares what synclint says of a batch with what its threads do."""

from collections import defaultdict
from dataclasses import dataclass, field

from examples import example_of
from inputs import Sampler
from kernels import Batch, Kernel

# Every kernel gets the first number of runs, and one that has shown no fault
# the next. An example likewise, until a run decides it.
RUNS = (6, 42)
REPLAYS = (4, 200)

FAILURES = ("miss", "wrong-example", "not-analysed")


@dataclass
class Outcome:
    kernel: Kernel
    flagged: bool = False
    diverges: bool = False
    # It diverged on some architectures and not on others.
    depends_on_arch: bool = False
    # It did what the rules leave open, or no run of it counted.
    unclear: bool = False
    examples: int = 0
    # What went wrong, by kind: those of FAILURES, and the rest of run.PROBLEMS.
    problems: dict = field(default_factory=dict)


def describe(answer):
    return ", ".join(f"{name} = {value}" for name, value in answer.values.items())


def must_be_reported(batch, kernel, answer):
    if answer.fault == "barrier":
        return True
    # For the warp checks, an unknown blockDim.x is whole warps.
    if not kernel.width_is_known and answer.values["blockDim"][0] % 32:
        return False
    # Elsewhere the value that the shuffle reads may be unused.
    if answer.fault == "reads-absent":
        return batch.line(answer.fault_lines[-1]).startswith("out[")
    return answer.fault != "disputed"


def is_reported(findings, answer):
    """Whether a finding names the sync point or a call to it.

    A collective behind the same branch as a barrier is a note of the barrier's.
    """
    return any(
        (answer.fault != "barrier" or not finding.is_about_warps)
        and not finding.lines.isdisjoint(answer.fault_lines)
        for finding in findings
    )


def isolate_trouble(checker, kernels):
    """Finds the kernel that makes a whole file fail, by blanking out the others."""

    def search(first, last):
        shown = [
            kernel
            if first <= index < last
            else Kernel("", "", [""] * len(kernel.lines))
            for index, kernel in enumerate(kernels)
        ]
        verdicts = checker.check(Batch(shown))[first:last]
        if last - first == 1 or not all(verdict.trouble for verdict in verdicts):
            return verdicts
        middle = (first + last) // 2
        return search(first, middle) + search(middle, last)

    return search(0, len(kernels))


class Judge:
    def __init__(self, checker, simulator):
        self.checker = checker
        self.simulator = simulator

    def __call__(self, kernels):
        batch = Batch(kernels)
        verdicts = self.verdicts(kernels)
        outcomes = [Outcome(kernel) for kernel in kernels]
        samplers = [Sampler(batch, index) for index in range(len(kernels))]
        self.simulator.load(batch)
        self.explore(batch, samplers, verdicts, outcomes)
        self.replay(samplers, verdicts, outcomes)
        for outcome, verdict in zip(outcomes, verdicts, strict=True):
            outcome.flagged = bool(verdict.findings)
            if verdict.trouble:
                outcome.problems = {"not-analysed": verdict.trouble}
            elif outcome.flagged and not (outcome.diverges or outcome.unclear):
                outcome.problems["false-alarm"] = verdict.findings[0].message
        return outcomes

    def ill_formed(self, kernels):
        return self.simulator.ill_formed(Batch(kernels))

    def verdicts(self, kernels):
        return isolate_trouble(self.checker, kernels)

    def explore(self, batch, samplers, verdicts, outcomes):
        counted = set()
        for runs in RUNS:
            pending = [each for each in samplers if not outcomes[each.index].diverges]
            requests = [sampler.request() for sampler in pending for _ in range(runs)]
            for request, answer in self.simulator.run(requests):
                outcome = outcomes[request.kernel]
                samplers[request.kernel].was_launched |= answer.status != "unlaunched"
                if answer.status != "finished":
                    continue
                counted.add(request.kernel)
                if not answer.fault:
                    continue
                if not must_be_reported(batch, outcome.kernel, answer):
                    outcome.unclear = True
                    continue
                outcome.diverges = True
                if not is_reported(verdicts[request.kernel].findings, answer):
                    where = batch.line(answer.fault_lines[-1])
                    outcome.problems["miss"] = (
                        f"{answer.fault} at `{where}`: {describe(answer)}"
                    )
        for index, outcome in enumerate(outcomes):
            outcome.unclear |= index not in counted

    def replay(self, samplers, verdicts, outcomes):
        # An example names threads of one block, which says nothing of a grid barrier.
        pending = [
            (sampler, example)
            for sampler, verdict in zip(samplers, verdicts, strict=True)
            for example in filter(None, map(example_of, verdict.findings))
            if "this_grid" not in sampler.kernel.text
        ]
        for sampler, _ in pending:
            outcomes[sampler.index].examples += 1
        for tries in REPLAYS:
            requests = [
                example.request(each) for each, example in pending for _ in range(tries)
            ]
            answers = defaultdict(list)
            for at, (_, answer) in enumerate(self.simulator.run(requests)):
                answers[at // tries].append(answer)
            again = []
            for at, (sampler, example) in enumerate(pending):
                outcome = outcomes[sampler.index]
                result, answer = example.judge(answers[at])
                endless = result == "undecided" and answer.status == "endless"
                if result == "confirmed":
                    outcome.unclear = True
                elif result == "refuted":
                    outcome.problems["wrong-example"] = (
                        f"`{example.text}`: {describe(answer)}"
                    )
                elif tries != REPLAYS[-1] and not endless:
                    again.append((sampler, example))
                elif result == "impossible":
                    outcome.problems["wrong-example"] = (
                        f"`{example.text}`: no such launch"
                    )
                else:
                    outcome.problems["undecided-example"] = (
                        f"`{example.text}`: {answer.status}"
                    )
            pending = again
