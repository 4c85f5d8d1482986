"""Runs other people's tests: with a time limit, and without a network."""

import fcntl
import os
import signal
import socket
import struct
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path


class Failure(Exception):
    pass


@dataclass
class Outcome:
    status: int
    output: str

    def describe(self) -> str:
        lines = [line for line in self.output.splitlines() if line.strip() and not line.startswith("#")]
        return f"exit status {self.status}: {lines[0][:150] if lines else 'no output'}"

    def check(self) -> str:
        if self.status:
            raise Failure(self.describe())
        return self.output


def execute(command: Sequence[str | Path], folder: Path, seconds: float) -> Outcome:
    # A file rather than a pipe, which a stray child of the test could keep open.
    with tempfile.TemporaryFile("w+", errors="replace") as log:
        process = subprocess.Popen(
            command, cwd=folder, stdin=subprocess.DEVNULL, stdout=log, stderr=log, start_new_session=True
        )
        try:
            process.wait(seconds)
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()
        log.seek(0)
        return Outcome(process.returncode, log.read(1 << 26))


def leave_only_loopback(hides_system: bool = False) -> None:
    """Starts again in a network namespace, so that no test can reach another host.

    With `hides_system`, tests also lack root's privileges, and see no other processes.
    """
    has_network = [name for _, name in socket.if_nameindex()] != ["lo"]
    if (has_network or hides_system) and "GOMLIR_ISOLATED" not in os.environ:
        os.environ["GOMLIR_ISOLATED"] = "1"
        flags = ["--map-root-user"] if os.geteuid() or hides_system else []
        if hides_system:
            flags += ["--ipc", "--uts", "--pid", "--kill-child", "--mount-proc"]
        os.execvp("unshare", ["unshare", "--net", *flags, sys.executable, *sys.argv])
    set_flags, is_up = 0x8914, 1
    with socket.socket() as handle:
        fcntl.ioctl(handle, set_flags, struct.pack("16sH22x", b"lo", is_up))
