"""python tuned.py TARGET: an autotuned kernel, launched as far as can be without a GPU.

Its second configuration spills. It has every kind of argument that JSON cannot hold.
"""

import os
import sys
import time

import triton
import triton.language as tl
from triton.backends.compiler import GPUTarget

target = sys.argv[1]
GAIN = tl.constexpr(0.5)


class NoGpu:
    def get_current_device(self):
        return 0

    def get_current_stream(self, device):
        return 0

    def get_current_target(self):
        return GPUTarget("cuda", int(target[3:]), 32) if "sm_" in target else GPUTarget("hip", target, 64)


class Tensor:
    dtype = tl.float32

    def data_ptr(self):
        return 0


def half_of_block(arguments):
    """It runs within each compile, so it is where a test can make one go wrong."""
    if os.environ.get("CRASH_AT") == str(arguments["BLOCK"]):
        os.abort()
    if os.environ.get("HANG_AT") == str(arguments["BLOCK"]):
        open(os.environ["HANG_MARK"], "w").close()
        time.sleep(600)
    return arguments["BLOCK"] // 2


@triton.jit
def damp(x):
    return x * GAIN


def clear(arguments):
    pass


@triton.autotune(
    [
        triton.Config({"BLOCK": n, "UNROLL": 1}, num_warps=16, num_stages=1, pre_hook=clear)
        for n in (1024, 65536)
    ],
    key=[],
)
@triton.heuristics({"HALF": half_of_block})
@triton.jit
def smooth(
    x_ptr,
    bias_ptr,
    steps,
    MODE: tl.constexpr,
    TYPE: tl.constexpr,
    FINISH: tl.constexpr,
    WIDTH: tl.constexpr,
    BLOCK: tl.constexpr,
    HALF: tl.constexpr,
    UNROLL: tl.constexpr,
):
    tl.static_assert(HALF * 2 == BLOCK and MODE == "decay" and bias_ptr is None)
    at = x_ptr + tl.arange(0, BLOCK)
    x = tl.load(at).to(TYPE)
    y = tl.load(at + BLOCK).to(TYPE)
    for _ in range(steps):
        x = x * y + WIDTH
        y = y * x
    tl.store(at, FINISH(x))


heard = []
triton.knobs.compilation.listener = lambda **event: heard.append(event["src"].name)
triton.knobs.amd.use_buffer_ops = False  # They would import PyTorch.
triton.runtime.driver.set_active(NoGpu())
constants = {"MODE": "decay", "TYPE": tl.float32, "FINISH": damp, "WIDTH": 128}
for config in smooth.configs:
    smooth.fn.run(Tensor(), None, 100, **constants, **config.all_kwargs(), grid=(1,), warmup=True)
print("compiled", *heard)
sys.exit(int(os.environ.get("STATUS", "0")))
