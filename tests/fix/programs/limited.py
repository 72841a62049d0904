"""python limited.py TARGET OPTIONS: a small kernel that takes about 80 registers, with options in JSON."""

import json
import sys

import triton
import triton.language as tl
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource


@triton.jit
def limited(x_ptr, steps):
    at = x_ptr + tl.arange(0, 8192)
    x = tl.load(at)
    y = tl.load(at + 8192)
    for _ in range(steps):
        x = x * y + 1
        y = y * x
    tl.store(at, x)


target = sys.argv[1]
triton.compile(
    ASTSource(limited, {"x_ptr": "*fp32", "steps": "i32"}, {}, {(0,): [["tt.divisibility", 16]]}),
    target=GPUTarget("cuda", int(target[3:]), 32) if "sm_" in target else GPUTarget("hip", target, 64),
    options=json.loads(sys.argv[2]),
)
