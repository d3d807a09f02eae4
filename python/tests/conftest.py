import signal
import subprocess
import sys
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]


@pytest.fixture
def command():
    """Runs the `nimlab` that `cargo build` made, and returns what it prints."""
    return lambda *arguments: subprocess.check_output(
        [CHECKOUT / "target/debug/nimlab", *map(str, arguments)]
    )


@pytest.fixture
def interrupted():
    """Runs a call that would take hours in a new interpreter, presses Ctrl-C, and returns its standard error.

    The signal is sent only after another Python thread has seen the call use CPU time, which needs the GIL.
    """

    def run(call):
        script = f"""
import signal, threading, time, nimlab
signal.signal(signal.SIGINT, signal.default_int_handler)
def report(start=time.process_time()):
    while time.process_time() < start + 0.3:
        time.sleep(0.01)
    print("working", flush=True)
threading.Thread(target=report, daemon=True).start()
{call}
"""
        pipe = subprocess.PIPE
        with subprocess.Popen([sys.executable, "-c", script], stdout=pipe, stderr=pipe, text=True) as child:
            try:
                assert child.stdout.readline() == "working\n", child.stderr.read()
                child.send_signal(signal.SIGINT)
                return child.communicate(timeout=300)[1]
            finally:
                child.kill()

    return run
