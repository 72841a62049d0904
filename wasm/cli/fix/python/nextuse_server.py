"""Takes compiles from `nextuse fix` over a socket, a line of JSON each way, and forks a process for each.

So Triton is imported once, and a compiler that crashes or hangs takes nothing else with it. Every process
here ends when nextuse closes the socket or dies.
"""

from __future__ import annotations

import contextlib
import json
import os
import resource
import select
import signal
import socket
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

Message = dict[str, Any]
WORKSPACE = Path(os.environ["NEXTUSE_WORKSPACE"])


def send(channel: socket.socket, message: Message) -> None:
    channel.sendall(json.dumps(message).encode() + b"\n")


def connect(greeting: Message) -> socket.socket:
    """Returns once nextuse has taken the greeting."""
    channel = socket.socket(socket.AF_UNIX)
    channel.settimeout(None)
    # A socket's address has at most 107 bytes, and the workspace's path may have more.
    folder = os.open(WORKSPACE, os.O_RDONLY)
    channel.connect(f"/proc/self/fd/{folder}/socket")
    os.close(folder)
    send(channel, greeting)
    channel.recv(1)
    return channel


def fork(work: Callable[..., object], *args: Any) -> int:
    """The child never returns to its parent's code, and runs none of its exit handlers."""
    child = os.fork()
    if child == 0:
        try:
            work(*args)
        finally:
            os._exit(0)
    return child


def run_compile(compile_job: Callable[[Message], str], job: Message, answer: int) -> None:
    os.setpgid(0, 0)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    os.environ["TMPDIR"] = tempfile.tempdir = job["folder"]
    try:
        result = {"stem": compile_job(job)}
    except Exception as error:
        lines = str(error).strip().splitlines() or [""]
        result = {
            "failure": f"{type(error).__name__}: {next((x for x in lines if 'fatal' in x), lines[-1])[:300]}"
        }
    os.write(answer, json.dumps(result).encode())


def supervise(compile_job: Callable[[Message], str], job: Message, channel: socket.socket) -> None:
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    reading, writing = os.pipe()
    child = fork(run_compile, compile_job, job, writing)
    with contextlib.suppress(OSError):
        os.setpgid(child, child)
    os.close(writing)
    events = select.poll()
    events.register(reading, select.POLLIN)
    events.register(channel, select.POLLRDHUP)
    has_ended = reading in dict(events.poll(job["seconds"] * 1000))
    answer = os.read(reading, select.PIPE_BUF) if has_ended else b""
    # Its group has ptxas or the linker too.
    with contextlib.suppress(ProcessLookupError):
        os.killpg(child, signal.SIGKILL)
    os.waitpid(child, 0)
    result = json.loads(answer) if answer else {"crashed" if has_ended else "timedOut": True}
    send(channel, {"id": job["id"], **result})


def serve(channel: socket.socket, compile_job: Callable[[Message], str]) -> NoReturn:
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    for line in channel.makefile():
        fork(supervise, compile_job, json.loads(line), channel)
    os._exit(0)
