"""Compiles a Triton kernel as its metadata says, with a change. As a program, it serves a cache."""

from __future__ import annotations

import os
import re
import sys
from pathlib import Path
from typing import Any

from nextuse_server import WORKSPACE, Message, connect, serve

# The variables that Triton 3.4 to 3.6 record with a build, less those that name a file or only print.
BUILD_VARIABLES = """
    AMDGCN_USE_BUFFER_ATOMICS AMDGCN_USE_BUFFER_OPS DISABLE_FAST_REDUCTION DISABLE_LLVM_OPT DISABLE_MMA_V3
    DISABLE_MMA_V5 DISABLE_PTXAS_OPT TRITON_DEFAULT_FP_FUSION TRITON_DISABLE_LINE_INFO TRITON_ENABLE_ASAN
    TRITON_F32_DEFAULT TRITON_HIP_GLOBAL_PREFETCH TRITON_HIP_LOCAL_PREFETCH TRITON_HIP_USE_ASYNC_COPY
    TRITON_HIP_USE_BLOCK_PINGPONG TRITON_OVERRIDE_ARCH
""".split()  # noqa: SIM905
# With these a compile would write among the user's files.
DUMP_VARIABLES = ["MLIR_DUMP_PATH", "MLIR_ENABLE_DUMP", "TRITON_DUMP_MIR", "TRITON_REPRODUCER_PATH"]


def with_tuples(value: Any) -> Any:
    return tuple(map(with_tuples, value)) if isinstance(value, list) else value


def compile_kernel(source: Any, metadata: Message, options: Message) -> str:
    """Gives the path of the new files, less their endings. Triton takes only the options that it defines."""
    import triton
    from triton.backends.compiler import GPUTarget

    for name in BUILD_VARIABLES + DUMP_VARIABLES:
        os.environ.pop(name, None)
    os.environ.update({name: str(metadata[name]) for name in BUILD_VARIABLES if name in metadata})
    triton.knobs.cache.dir = str(WORKSPACE / "builds")
    triton.knobs.cache.manager_class = None
    for knob in ("dump_ir", "override", "store_binary_only"):
        setattr(triton.knobs.compilation, knob, False)

    target = GPUTarget(*(metadata["target"][name] for name in ("backend", "arch", "warp_size")))
    # A kernel may ask the driver for its target, and a fork cannot reach the GPU.
    if driver := vars(triton.runtime.driver).get("_active"):
        driver.get_current_target = lambda: target
    kernel = triton.compile(
        source,
        target=target,
        options={name: with_tuples(value) for name, value in {**metadata, **options}.items()},
    )
    entry = Path(triton.runtime.cache.get_cache_manager(kernel.hash).cache_dir)
    return str(next(entry.glob("*.llir")).with_suffix(""))


def compile_entry(job: Message) -> str:
    """An entry is data, so nothing in it may have a file read, written or run."""
    os.chdir(job["folder"])
    metadata = {
        name: value for name, value in job["metadata"].items() if name not in ("extern_libs", "ir_override")
    }
    if not re.fullmatch(r"[\w =-]*", metadata.get("ptx_options") or ""):
        del metadata["ptx_options"]
    return compile_kernel(job["source"], metadata, job["options"])


if __name__ == "__main__":
    try:
        import triton
    except ImportError as error:
        sys.exit(str(error))
    serve(connect({"version": triton.__version__}), compile_entry)
