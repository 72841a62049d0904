"""Records what the user's command compiles, so that it can be compiled again with other constants.

A kernel's source is live objects: functions, their globals, dtypes. They cannot be saved, and importing their
module again would run the user's program again. So each compile leaves a fork of the command's process, which
has them all, and serves nextuse after the command has ended. nextuse keeps the latest fork of each process.
"""

from __future__ import annotations

import contextlib
import copy
import functools
import inspect
import json
import os
import shutil
import socket
import threading
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import triton
from nextuse_compile import compile_kernel
from nextuse_server import WORKSPACE, Message, connect, fork, serve

SCALARS = (bool, int, float, str, type(None))


@dataclass
class Recording:
    source: Any
    metadata: Message
    tuned: dict[str, list[Any]]  # Each argument that an autotuner gives, with its values.
    heuristics: list[
        tuple[dict[str, Callable[[Message], Any]], Message]
    ]  # Each with the arguments that it was given.


recordings: dict[str, Recording] = {}
autotuners: list[Any] = []
lock = threading.Lock()


def unwrapped(value: Any) -> Any:
    return value.value if isinstance(value, triton.language.constexpr) else value


def spelled(value: Any) -> str:
    return getattr(value, "__name__", None) or repr(value)


def plain(value: Any) -> Any:
    """As it goes into JSON, which has no infinity."""
    return value if type(value) in (bool, int, str, type(None)) else spelled(value)


def tuned_values(configs: list[Any]) -> dict[str, list[Any]]:
    values: dict[str, list[Any]] = {}
    for config in configs:
        for name, value in config.kwargs.items():
            values.setdefault(name, []).append(unwrapped(value))
    return values


def running_heuristics() -> list[Any]:
    """The outermost first. Tensors are left out, since keeping them would keep their memory."""
    found = []
    frame = inspect.currentframe()
    while frame:
        if frame.f_code is triton.runtime.Heuristics.run.__code__:
            rules, args, kwargs = (frame.f_locals[name] for name in ("self", "args", "kwargs"))
            given = {**dict(zip(rules.arg_names, args)), **kwargs}
            found.append((rules.values, {name: x for name, x in given.items() if isinstance(x, SCALARS)}))
        frame = frame.f_back
    return found[::-1]


def with_constants(recording: Recording, wanted: Message) -> Any:
    changed = {
        name: next((x for x in recording.tuned.get(name, []) if plain(x) == value), value)
        for name, value in wanted.items()
    }
    for rules, given in recording.heuristics:
        for name, rule in rules.items():
            # A rule that reads a tensor keeps the value that it gave.
            with contextlib.suppress(Exception):
                changed[name] = wanted[name] if name in wanted else rule({**given, **changed})
    source = copy.copy(recording.source)
    names = source.fn.arg_names
    paths = {(names.index(name),): value for name, value in changed.items() if name in names}
    source.constants = {path: paths.get(path, value) for path, value in source.constants.items()}
    return source


def compile_recording(job: Message) -> str:
    recording = recordings[job["hash"]]
    type(triton.knobs.compilation).listener = None
    triton.knobs.compilation.listener = None
    source = with_constants(recording, job["constants"]) if job["constants"] else recording.source
    return compile_kernel(getattr(source, "path", source), recording.metadata, job["options"])


def stay_behind(channel: socket.socket) -> None:
    os.setsid()
    # An open pipe would keep the command's reader waiting, and an open device would keep the GPU's memory.
    nothing = os.open(os.devnull, os.O_RDWR)
    for descriptor in set(map(int, os.listdir("/proc/self/fd"))) - {channel.fileno()}:
        os.dup2(nothing, descriptor)
    # As a grandchild, it is no child for the command to wait for.
    fork(serve, channel, compile_recording)


def describe_constants(recording: Recording) -> Message:
    source = recording.source
    values = {
        source.fn.arg_names[path[0]]: unwrapped(x) for path, x in source.constants.items() if len(path) == 1
    }
    return {
        name: {
            "value": plain(value),
            "tuned": [[plain(x), spelled(x)] for x in recording.tuned.get(name, [])],
            "spelled": spelled(value),
        }
        for name, value in values.items()
    }


def record(source: Any, files: dict[str, str]) -> None:
    with open(next(path for path in files.values() if path.endswith(".json"))) as file:
        metadata = json.load(file)
    if metadata["hash"] in recordings:
        return
    # The command may have a cache of its own, and remove it.
    entry = WORKSPACE / "recorded" / f"{os.getpid()}-{metadata['hash']}"
    entry.mkdir(parents=True)
    for name, path in files.items():
        shutil.copy(path, entry / name)
    is_python = hasattr(source, "fn")
    configs = [
        config
        for tuner in autotuners
        if is_python and tuner.base_fn is source.fn.fn
        for config in tuner.configs
    ]
    recording = Recording(source, metadata, tuned_values(configs), running_heuristics())
    recordings[metadata["hash"]] = recording
    kernel = {
        "entry": str(entry),
        "constants": describe_constants(recording) if is_python else {},
        "preHook": next((spelled(config.pre_hook) for config in configs if config.pre_hook), None),
    }
    greeting = {
        "version": triton.__version__,
        "process": os.getpid(),
        "hash": metadata["hash"],
        "kernel": kernel,
    }
    with connect(greeting) as channel, warnings.catch_warnings(), contextlib.suppress(ChildProcessError):
        warnings.simplefilter("ignore")  # Python warns of a fork in a process with threads.
        os.waitpid(fork(stay_behind, channel), 0)


def listen(theirs: Callable[..., None] | None, **event: Any) -> None:
    with lock:
        record(event["src"], event["metadata_group"])
    if theirs:
        theirs(**event)


def start() -> None:
    if not hasattr(triton, "knobs"):
        connect({"version": triton.__version__}).close()
        return
    # A property, so that a listener of the command's own is called too, and does not replace ours.
    type(triton.knobs.compilation).listener = property(
        lambda knobs: functools.partial(listen, vars(knobs).get("listener")),
        lambda knobs, theirs: vars(knobs).update(listener=theirs),
        lambda knobs: vars(knobs).update(listener=None),
    )
    initialize = triton.runtime.Autotuner.__init__

    def initialize_and_note(tuner: Any, *args: Any, **kwargs: Any) -> None:
        initialize(tuner, *args, **kwargs)
        autotuners.append(tuner)

    triton.runtime.Autotuner.__init__ = initialize_and_note
