"""Types lines into a shell, presses Tab after each, and prints what they became.

usage: complete.py SHELL COMPLETION_FILE LINE...
"""

import os
import pty
import re
import select
import shlex
import shutil
import sys

shell, completions, *lines = sys.argv[1:]
if shell == "zsh":
    shutil.copy(completions, "_synclint")
    command = ["zsh", "-f"]
    setup = "fpath=($PWD $fpath); autoload compinit; compinit -u -D; bindkey -e"
else:
    command = ["bash", "--norc"]
    setup = f"source {shlex.quote(completions)}"

process, terminal = pty.fork()
if process == 0:
    os.execvpe(shell, command, {**os.environ, "TERM": "xterm", "HISTFILE": ""})


def enter(keys):
    os.write(terminal, keys.encode() + b"\n")
    output = b""
    while not (shown := re.search(rb"<1>(.*)<2>", output)):
        if not select.select([terminal], [], [], 120)[0]:
            sys.exit(f"{shell} does not answer: {output}")
        output += os.read(terminal, 4096)
    return shown[1].decode()


enter(f"{setup}; show() {{ printf '<%d>%s<%d>\\n' 1 \"$*\" 2; }}; show")
for line in lines:
    # Control-A goes to the start of the line.
    print(enter(f"{line}\t\x01show "))
