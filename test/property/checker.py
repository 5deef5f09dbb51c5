"""Runs synclint on a batch and reads what it says of each kernel."""

import re
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

from kernels import Batch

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

    def moved(self, lines):
        notes = [(line and line + lines, message) for line, message in self.notes]
        return Finding(self.line + lines, self.message, notes)

    @property
    def is_about_warps(self):
        return self.message.endswith("[cuda-divergent-warp-sync]")


@dataclass
class Verdict:
    findings: list = field(default_factory=list)
    # Why the kernel was not analysed.
    trouble: str | None = None


class Checker:
    def __init__(self, command, folder, flags):
        self.folder = folder
        self.command = [*command, "-v", f"--cache-dir={folder / 'cache'}"]
        self.flags = flags

    def run(self, files):
        """Returns the findings by file name, the errors, and any other failure."""
        for name, batch in files.items():
            (self.folder / name).write_text("\n".join(batch.lines) + "\n")
        command = [*self.command, *(self.folder / name for name in files)]
        run = subprocess.run(
            [*command, "--", *self.flags], capture_output=True, text=True
        )
        findings = {name: [] for name in files}
        for path, line, kind, message in DIAGNOSTIC.findall(run.stdout):
            if kind == "warning":
                name = Path(path).name
                findings[name].append(Finding(int(line), message))
            else:
                number = int(line) if Path(path).name == name else 0
                findings[name][-1].notes.append((number, message))
        if run.returncode in (0, 1):
            return findings, [], None
        errors = [
            (Path(path).name, int(line), message)
            for path, line, kind, message in DIAGNOSTIC.findall(run.stderr)
            if kind == "error" and Path(path).name in files
        ]
        # An error that belongs to no kernel counts against all.
        failure = None if errors else run.stderr.strip() or "synclint failed"
        return findings, errors, failure

    def check(self, batch):
        """Checks the kernels in one file."""
        findings, errors, failure = self.run({"kernels.cu": batch})
        verdicts = [Verdict(trouble=failure) for _ in batch.kernels]
        for finding in findings["kernels.cu"]:
            verdicts[batch.owner(finding.line)].findings.append(finding)
        for _, line, message in errors:
            verdicts[batch.owner(line)].trouble = message
        return verdicts

    def check_apart(self, batch):
        """Checks each text in a file of its own, and gives the lines of the batch."""
        names, files = {}, {}
        for kernel in batch.kernels:
            name = names.setdefault(kernel.text, f"kernel{len(names)}.cu")
            files[name] = Batch([kernel])
        findings, errors, failure = self.run(files)
        troubles = {name: message for name, _, message in errors}
        verdicts = []
        for start, kernel in zip(batch.starts, batch.kernels, strict=True):
            name = names[kernel.text]
            shift = start - files[name].starts[0]
            moved = [finding.moved(shift) for finding in findings[name]]
            verdicts.append(Verdict(moved, troubles.get(name, failure)))
        return verdicts
