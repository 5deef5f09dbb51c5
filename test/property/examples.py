"""Reads the example in a finding's notes, and judges its replay on the CPU."""

import re
from dataclasses import dataclass, replace

THREAD = r"thread \((\d+),(\d+),(\d+)\)"
EXAMPLE = re.compile(
    rf"with (?P<values>.*?), {THREAD} "
    rf"(?:arrives and {THREAD} does not|calls this but is not in the mask)"
    r"(?:, in iteration (?P<iteration>\d+))?"
)
VALUE = re.compile(r"([\w.]+) = (?:(-?\d+)|\((\d+),(\d+),(\d+)\))")


@dataclass
class Example:
    text: str
    values: dict
    note_line: int
    watched: tuple

    def request(self, sampler):
        """A run with the example's values, and others chosen freely."""
        request = sampler.request()
        values = request.values | self.values
        for axis in "xy":
            if (
                f"gridDim.{axis}" not in self.values
                and f"blockIdx.{axis}" in self.values
            ):
                values[f"gridDim.{axis}"] += values[f"blockIdx.{axis}"]
        # The host may work the grid out from an argument that is left free.
        if (
            self.values.keys() & {"blockIdx.x", "gridDim.x"}
            and sampler.rng.random() < 0.5
        ):
            for name in sorted({"n", "m"} - self.values.keys()):
                threads = values["gridDim.x"] * sampler.rng.choice(
                    [2, 4, *sampler.constants]
                )
                values[name] = min(threads, 2**31 - 1)
        if self.note_line in sampler.launch_lines:
            request.launch_line = self.note_line
            # The host may round an argument down on the way.
            if sampler.rng.random() < 0.4:
                name, more = (
                    sampler.rng.choice("nm"),
                    sampler.rng.choice(sampler.constants),
                )
                values[name] = min(values[name] + more, 2**31 - 1)
        elif not sampler.was_launched:
            # Host code that never gets to its launch says nothing of the kernel.
            request.launch_line = 0
        return replace(request, values=values, budget=1_000_000, watched=self.watched)

    def judge(self, answers):
        """One of confirmed, refuted, impossible and undecided, with its run."""
        launched = [
            answer
            for answer in answers
            if answer.status != "unlaunched"
            and self.values.items() <= answer.values.items()
        ]
        for answer in launched:
            if answer.status == "finished":
                return "refuted", answer
        for answer in launched:
            if answer.status == "confirmed":
                return "confirmed", answer
        return ("undecided", launched[0]) if launched else ("impossible", None)


def example_of(finding):
    for line, note in finding.notes:
        if not (note.startswith("with ") and "thread (" in note):
            continue
        # The simulator watches who arrives, and not which lane a shuffle reads.
        if re.search(rf"{THREAD} reads lane \d+$", note):
            continue
        match = EXAMPLE.fullmatch(note)
        if not match:
            raise ValueError(f"an example of an unknown form: {note}")
        values = {
            name: int(number) if number else tuple(map(int, shape))
            for name, number, *shape in VALUE.findall(match["values"])
        }
        arrives, misses = match.groups()[1:4], match.groups()[4:7]
        threads = (*arrives, *(misses if misses[0] else arrives))
        return Example(
            note, values, line, (finding.line, match["iteration"] or 0, *threads)
        )
    return None
