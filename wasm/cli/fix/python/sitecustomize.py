"""Python imports this as it starts, since `nextuse fix` puts its folder on the command's PYTHONPATH.

It starts recording once the command has imported Triton, and costs any other Python program nothing.
"""

from __future__ import annotations

import importlib.machinery
import importlib.util
import os
import sys
from collections.abc import Sequence
from types import ModuleType
from typing import Any


class TritonWatcher:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> importlib.machinery.ModuleSpec | None:
        if name != "triton":
            return None
        # It stays among the finders, as PyTorch asks whether there is a Triton long before it imports one.
        others = (finder.find_spec(name, path, target) for finder in sys.meta_path if finder is not self)
        spec = next(filter(None, others), None)
        if spec and spec.origin:
            loader: Any = spec.loader
            execute = loader.exec_module

            def execute_and_record(module: ModuleType) -> None:
                execute(module)
                importlib.import_module("nextuse_record").start()

            loader.exec_module = execute_and_record
        return spec


def run_hidden_sitecustomize() -> None:
    others = [folder for folder in sys.path if folder != os.path.dirname(__file__)]
    spec = importlib.machinery.PathFinder.find_spec("sitecustomize", others)
    if spec and spec.loader:
        spec.loader.exec_module(importlib.util.module_from_spec(spec))


sys.meta_path.insert(0, TritonWatcher())
run_hidden_sitecustomize()
