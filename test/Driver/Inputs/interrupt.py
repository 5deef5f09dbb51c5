"""Stops runs in which a worker hangs on the pipe never.h, and looks at what is left."""

import os
import signal
import subprocess
from pathlib import Path


def start():
    run = subprocess.Popen(
        ["synclint", "-j1", "--write-baseline=baseline.json", "bug.cu", "hang.cu"],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    # This returns once the worker has opened the other end.
    return run, os.open("never.h", os.O_WRONLY)


for stop, number in [
    (os.killpg, signal.SIGINT),
    (os.kill, signal.SIGTERM),
    (os.kill, signal.SIGKILL),
]:
    Path("baseline.json").write_text("old")
    before = set(os.listdir())
    run, pipe = start()
    stop(run.pid, number)
    # The output ends only when the worker is gone too.
    output = run.communicate(timeout=120)[0].decode()
    os.close(pipe)
    if number == signal.SIGKILL:
        assert run.returncode == -number, run.returncode
    else:
        assert run.returncode == 2, run.returncode
        assert "bug.cu:3:5: warning:" in output, output
        assert "error: the run was interrupted with 1 file still to check" in output, output
        assert "synclint: 1 file, 1 kernel" in output, output
    assert Path("baseline.json").read_text() == "old"
    assert set(os.listdir()) == before
