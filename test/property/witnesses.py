"""Compares what synclint says of a batch's memory with the races that it has."""

import itertools
import json
import re
import subprocess
from dataclasses import dataclass, field

from examples import THREAD, VALUE
from executor import Claim, Request
from judge import isolate_trouble
from kernels import Batch, Kernel

CHECKS = ("cuda-data-race", "cuda-missing-syncwarp")
OUTCOMES = ("proved", "tried", "undecided")
FAILURES = ("wrong-witness", "wrong-proof", "not-analysed", "no-valid-run")

SIDE = re.compile(rf"{THREAD} (reads|writes|updates)\b")
# What is tried where the kernel leaves it open and a witness does not say.
ARGUMENTS = (300, 45, 2, 129, 0, 1, 3, 20, 64, 1024)
WIDTHS = (64, 32, 128)
# Large arguments differ to a kernel only by their remainder of this.
PERIOD = 1024
# A witness gets the second number of inputs if the first do not bear it out,
# since stores may be equal by chance.
REPLAYS = (1, 6)


@dataclass
class Verdict:
    findings: list = field(default_factory=list)
    memory: str | None = None
    # Why the kernel was not analysed.
    trouble: str | None = None


@dataclass
class Outcome:
    kernel: Kernel
    memory: str | None
    racy: bool = False
    witnesses: int = 0
    confirmed: int = 0
    # What went wrong, by kind: those of FAILURES, and "miss".
    problems: dict = field(default_factory=dict)


class RaceChecker:
    def __init__(self, command, folder):
        self.path = folder / "kernels.cu"
        self.command = [*command, "--format=json", f"--cache-dir={folder / 'cache'}"]

    def check(self, batch):
        self.path.write_text("\n".join(batch.lines) + "\n")
        command = [*self.command, self.path, "--", "-arch=sm_80"]
        run = subprocess.run(command, capture_output=True, text=True)
        try:
            report = json.loads(run.stdout)
        except json.JSONDecodeError:
            report = {"findings": [], "kernels": []}
        verdicts = [Verdict() for _ in batch.kernels]
        for finding in report["findings"]:
            if finding["check"] in CHECKS:
                verdicts[batch.owner(finding["line"])].findings.append(finding)
        complaint = run.stderr.strip() if run.returncode not in (0, 1) else None
        for verdict in verdicts:
            verdict.trouble = complaint or "the report leaves it out"
        for entry in report["kernels"]:
            if entry["kind"] != "kernel":
                continue
            verdict = verdicts[batch.owner(entry["line"])]
            verdict.memory, verdict.trouble = entry.get("memory"), None
            if entry["outcome"] == "not-analysed":
                verdict.trouble = entry["reason"]["message"]
            elif verdict.memory not in OUTCOMES and not verdict.findings:
                raise ValueError(f"an unknown outcome for memory: {entry}")
        return verdicts


def shape_of(kernel):
    """The block of its launch, or else the one that it is written for."""
    shape = re.search(r"dim3\((\d+), (\d+)\)", kernel.text)
    shape = shape or re.search(r"X = (\d+), Y = (\d+)", kernel.text)
    return (int(shape[1]), int(shape[2]), 1) if shape else (WIDTHS[0], 1, 1)


def arguments_of(kernel):
    fixed = re.search(r">>>\(in, out, (\d+)\)", kernel.text)
    return (int(fixed[1]),) if fixed else ARGUMENTS


class Witness:
    """The two sides of a finding, and the launches that it may mean."""

    def __init__(self, batch, index, finding):
        kernel = batch.kernels[index]
        self.index = index
        self.claims, values = [], {}
        for note in finding["notes"]:
            if side := SIDE.match(note["message"]):
                thread = tuple(map(int, side.groups()[:3]))
                self.claims.append(Claim(thread, note["line"], side[4]))
            elif note["message"].startswith("with "):
                for name, number, *shape in VALUE.findall(note["message"]):
                    values[name] = int(number) if number else tuple(map(int, shape))
        lines = [claim.line for claim in self.claims]
        # A warning about a helper stands on its call.
        helpers = re.findall(r"__device__ [^(]*?(\w+)\(", kernel.text)
        called = re.findall(r"(\w+)(?:<[^<>]*>)?\(", batch.line(finding["line"]))
        self.is_readable = len(lines) == 2 and (
            finding["line"] in lines or not set(helpers).isdisjoint(called)
        )
        # Data picks the threads that meet, and a witness does not give the data.
        self.rests_on_data = any("key" in batch.line(line) for line in lines)
        self.text = " and ".join(
            f"thread {claim.thread} {claim.verb} at `{batch.line(claim.line)}`"
            for claim in self.claims
        ) + "".join(f", {name} = {value}" for name, value in values.items())

        self.shapes, self.arguments = [shape_of(kernel)], arguments_of(kernel)
        if not kernel.launches:
            self.shapes = [(width, 1, 1) for width in WIDTHS]
        if "blockDim" in values:
            possible = not kernel.launches or values["blockDim"] in self.shapes
            self.shapes = [values["blockDim"]] if possible else []
        if "n" in values:
            possible = self.arguments is ARGUMENTS or values["n"] in self.arguments
            # The input is not long enough for any n.
            n = min(values["n"], PERIOD + values["n"] % PERIOD)
            self.arguments = [n] if possible else []

    def requests(self, inputs):
        runs = itertools.product(range(inputs), self.shapes, self.arguments)
        return [Request(self.index, *run, self.claims) for run in runs]

    def objection(self, answers):
        if not answers:
            return "there is no such launch"
        if not any(answer.valid for answer in answers):
            return "its launch leaves an array or breaks a barrier"
        if not any(answer.lines_race for answer in answers):
            return "these accesses do not race"
        if not (self.rests_on_data or any(each.threads_race for each in answers)):
            return "these accesses race, but not in these threads"
        return None


class RaceJudge:
    def __init__(self, checker, executor):
        self.checker = checker
        self.executor = executor

    def __call__(self, kernels):
        batch = Batch(kernels)
        verdicts = isolate_trouble(self.checker, kernels)
        outcomes = [
            Outcome(kernel, verdict.memory)
            for kernel, verdict in zip(kernels, verdicts, strict=True)
        ]
        self.executor.load(batch)
        self.explore(batch, outcomes)
        self.replay(batch, verdicts, outcomes)
        for outcome, verdict in zip(outcomes, verdicts, strict=True):
            problems = outcome.problems
            if "no-valid-run" in problems:
                outcome.problems = {"no-valid-run": problems["no-valid-run"]}
            elif verdict.trouble:
                outcome.problems = {"not-analysed": verdict.trouble}
            elif outcome.racy and outcome.memory == "proved":
                problems["wrong-proof"] = problems.get("miss", "its own witness holds")
            if outcome.confirmed:
                problems.pop("miss", None)
        return outcomes

    def ill_formed(self, kernels):
        return self.executor.ill_formed(Batch(kernels))

    def explore(self, batch, outcomes):
        requests = []
        for index, kernel in enumerate(batch.kernels):
            # Even seeds run the threads upward, and odd ones downward.
            for seed, n in enumerate((arguments_of(kernel) * 2)[:4]):
                requests.append(Request(index, seed, shape_of(kernel), n))
        for request, answer in self.executor.run(requests):
            outcome = outcomes[request.kernel]
            launch = f"blockDim = {request.shape}, n = {request.n}"
            if not answer.valid:
                outcome.problems["no-valid-run"] = launch
            elif answer.race:
                outcome.racy = True
                sides = (f"thread {t} at `{batch.line(at)}`" for t, at in answer.race)
                outcome.problems["miss"] = f"{' and '.join(sides)}, {launch}"

    def replay(self, batch, verdicts, outcomes):
        pending = []
        for index, verdict in enumerate(verdicts):
            for finding in verdict.findings:
                outcomes[index].witnesses += 1
                witness = Witness(batch, index, finding)
                if witness.is_readable:
                    pending.append(witness)
                else:
                    outcomes[index].problems["wrong-witness"] = (
                        f"the notes do not name two accesses: {finding['message']}"
                    )
        for inputs in REPLAYS:
            requests = [witness.requests(inputs) for witness in pending]
            runs = iter(self.executor.run(list(itertools.chain(*requests))))
            again = []
            for witness, own in zip(pending, requests, strict=True):
                outcome = outcomes[witness.index]
                objection = witness.objection([next(runs)[1] for _ in own])
                if not objection:
                    outcome.racy = True
                    outcome.confirmed += 1
                elif inputs != REPLAYS[-1]:
                    again.append(witness)
                else:
                    outcome.problems["wrong-witness"] = f"{objection}: {witness.text}"
            pending = again
