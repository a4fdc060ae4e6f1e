"""A child process that can be killed and started again."""

import os
import signal
import socket
import subprocess
import time
from contextlib import suppress

PATIENCE = 120


class ClusterError(Exception):
    """A server or role could not be found or started."""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Process:
    """`probe` says whether it is ready; by default it is once it has logged `ready_line`."""

    def __init__(self, name, command, folder, ready_line="", probe=None, **popen):
        self.name, self.log = name, folder / f"{name}.log"
        self._command, self._popen = [str(word) for word in command], {"cwd": folder} | popen
        self._ready_line, self._probe = ready_line, probe
        self._child = None
        self._log_start = 0

    @property
    def running(self):
        return self._child is not None and self._child.poll() is None

    @property
    def pid(self):
        return self._child.pid

    @property
    def ready(self):
        if not self.running:
            return False
        return self._probe() if self._probe else self._ready_line in self.output()

    def output(self):
        """What it has logged since its last start."""
        with self.log.open("rb") as log:
            log.seek(self._log_start)
            return log.read().decode(errors="replace")

    def start(self):
        with self.log.open("ab") as log:
            self._log_start = log.tell()
            # A session of its own, so that Ctrl-C reaches only us and we choose the order.
            self._child = subprocess.Popen(
                self._command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
                **self._popen,
            )

    def wait_until_ready(self):
        give_up_at = time.monotonic() + PATIENCE
        while not self.ready:
            if not self.running or time.monotonic() > give_up_at:
                raise ClusterError(f"{self.name} did not start:\n{self.output()[-2000:]}")
            time.sleep(0.05)

    def stop(self, how=signal.SIGTERM):
        """Returns its exit status."""
        if self._child is None:
            return None
        if self.running:
            self._child.send_signal(how)
            try:
                self._child.wait(20)
            except subprocess.TimeoutExpired:
                with suppress(ProcessLookupError):
                    os.killpg(self._child.pid, signal.SIGKILL)
        return self._child.wait()

    def kill(self):
        self.stop(signal.SIGKILL)
