"""Stands in for synclint's checks of memory.

A comment `// note: MESSAGE` at the end of a line makes a note there. A kernel's
notes make one finding, which stands on the last access among them.
"""

import argparse
import json

parser = argparse.ArgumentParser()
parser.add_argument("--memory", default="tried", help="the outcome of every kernel")
args, rest = parser.parse_known_args()
kernels, notes = [], {}
with open(next(argument for argument in rest if argument.endswith(".cu"))) as source:
    for number, line in enumerate(source, 1):
        if line.startswith("namespace k"):
            own = notes[number] = []
        if "__global__" in line:
            kernels.append(
                {"kind": "kernel", "line": number, "outcome": "checked", "memory": args.memory}
            )
        for message in line.split("// note: ")[1:]:
            own.append({"line": number, "message": message.strip()})
findings = [
    {
        "check": "cuda-data-race",
        "line": max(note["line"] for note in own if note["message"].startswith("thread")),
        "message": "a race",
        "notes": own,
    }
    for own in notes.values()
    if own
]
print(json.dumps({"findings": findings, "kernels": kernels}))
