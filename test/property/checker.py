"""Runs synclint on a batch and reads what it says of each kernel."""

import re
import subprocess
from dataclasses import dataclass, field

DIAGNOSTIC = re.compile(r"^(.+?):(\d+):\d+: (warning|note|error): (.*)$", re.MULTILINE)


@dataclass
class Finding:
    line: int
    message: str
    # Pairs of a line and a message.
    notes: list = field(default_factory=list)

    @property
    def lines(self):
        return {self.line, *(line for line, _ in self.notes)}

    @property
    def is_about_warps(self):
        return self.message.endswith("[cuda-divergent-warp-sync]")


@dataclass
class Verdict:
    findings: list = field(default_factory=list)
    # Why the kernel was not analysed.
    trouble: str | None = None


class Checker:
    def __init__(self, command, folder):
        self.source = folder / "kernels.cu"
        self.command = [*command, "-v", "--no-cache", self.source, "--", "-arch=sm_80"]

    def check(self, batch):
        self.source.write_text("\n".join(batch.lines) + "\n")
        run = subprocess.run(self.command, capture_output=True, text=True)
        verdicts = [Verdict() for _ in batch.kernels]
        for path, line, kind, message in DIAGNOSTIC.findall(run.stdout):
            number = int(line) if path.endswith(self.source.name) else 0
            if kind == "warning":
                finding = Finding(number, message)
                verdicts[batch.owner(number)].findings.append(finding)
            else:
                finding.notes.append((number, message))
        if run.returncode not in (0, 1):
            self.blame(batch, verdicts, run.stderr)
        return verdicts

    def blame(self, batch, verdicts, errors):
        """Gives each error to its kernel, and one that has none to all."""
        located = [
            (batch.owner(int(line)), message)
            for path, line, kind, message in DIAGNOSTIC.findall(errors)
            if kind == "error" and path.endswith(self.source.name)
        ]
        for index, message in located:
            verdicts[index].trouble = message
        if not located:
            for verdict in verdicts:
                verdict.trouble = errors.strip() or "synclint failed"
