"""A signal ends a command wherever it arrives."""

import subprocess
import sys
from pathlib import Path
from unittest.mock import patch

DURING_COLLECTION = """
import signal, time
from sandbox.record.interrupts import end_gracefully

def behaviour():
    try:
        yield
    finally:
        signal.raise_signal(signal.SIGTERM)

end_gracefully()
try:
    next(behaviour())
    while True:
        time.sleep(0.01)
except KeyboardInterrupt:
    print("interrupted")
"""


def test_a_signal_during_garbage_collection_is_not_lost():
    command = [sys.executable, "-c", DURING_COLLECTION]
    done = subprocess.run(command, capture_output=True, text=True, check=True, cwd=Path(__file__).parents[2])
    assert (done.stdout, done.stderr) == ("interrupted\n", "")


def test_ctrl_c_ends_the_bare_command_as_it_ends_the_others(run):
    with patch("sandbox.app.window.Window.frame", side_effect=KeyboardInterrupt):
        for line in ("", "play"):
            assert (done := run(line)).status == 130
            assert done.err == "sandbox: interrupted\n"
