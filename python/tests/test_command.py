"""The `bouton` command, as the package installs it."""

import signal
import subprocess
import sys

import pytest


@pytest.mark.skipif(sys.platform == "win32", reason="no signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_the_command_keeps_its_game_and_dies_by_the_signal(name):
    command = [sys.executable, "-m", "bouton", "play", "3", "4", "5", "--first", "perfect"]
    number, pipe = getattr(signal, name), subprocess.PIPE
    # Under nohup the command would inherit an ignored signal, but it does not inherit a handler.
    usual = signal.signal(number, signal.default_int_handler)
    child = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, text=True)
    signal.signal(number, usual)
    with child:
        next(line for line in child.stdout if line.startswith("Your move"))
        child.send_signal(number)
        assert child.wait(timeout=60) == -number
        said = child.stderr.read()
    assert '"moves":["heap 1: take 2"]' in said and "Traceback" not in said
