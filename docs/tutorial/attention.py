"""Compiles a causal attention kernel for an MI300 into Triton's cache. It needs no GPU."""
import argparse

import triton
import triton.language as tl
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource


@triton.jit
def attention(q_ptr, k_ptr, v_ptr, out_ptr, scale, head_stride, row_stride,
              ROWS: tl.constexpr, KEYS: tl.constexpr, DIM: tl.constexpr):
    base = tl.program_id(1) * head_stride
    rows = tl.program_id(0) * ROWS + tl.arange(0, ROWS)
    keys = tl.arange(0, KEYS)
    dims = tl.arange(0, DIM)
    q = tl.load(q_ptr + base + rows[:, None] * row_stride + dims[None, :])
    k_ptrs = k_ptr + base + keys[None, :] * row_stride + dims[:, None]
    v_ptrs = v_ptr + base + keys[:, None] * row_stride + dims[None, :]
    top = tl.full((ROWS,), float("-inf"), tl.float32)
    total = tl.zeros((ROWS,), tl.float32)
    acc = tl.zeros((ROWS, DIM), tl.float32)
    for first in range(0, (tl.program_id(0) + 1) * ROWS, KEYS):
        k = tl.load(k_ptrs)
        scores = tl.dot(q, k) * scale
        scores = tl.where(rows[:, None] >= first + keys[None, :], scores, float("-inf"))
        new_top = tl.maximum(top, tl.max(scores, 1))
        weights = tl.math.exp2(scores - new_top[:, None])
        decay = tl.math.exp2(top - new_top)
        total = total * decay + tl.sum(weights, 1)
        v = tl.load(v_ptrs)
        acc = tl.dot(weights.to(tl.float16), v, acc * decay[:, None])
        top = new_top
        k_ptrs += KEYS * row_stride
        v_ptrs += KEYS * row_stride
    out = (acc / total[:, None]).to(tl.float16)
    tl.store(out_ptr + base + rows[:, None] * row_stride + dims[None, :], out)


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--rows", type=int, default=256)
parser.add_argument("--keys", type=int, default=128)
parser.add_argument("--warps", type=int, default=8)
parser.add_argument("--stages", type=int, default=2)
parser.add_argument("--waves-per-eu", type=int, default=0)
options = parser.parse_args()

# What a launch would learn from its arguments: types, alignment, and that each tensor is under 2 GB.
constants = {"ROWS": options.rows, "KEYS": options.keys, "DIM": 128}
types = ["*fp16"] * 4 + ["fp32", "i32", "i32"] + ["constexpr"] * 3
aligned = ["tt.divisibility", 16]
facts = {(i,): [aligned, ["tt.pointer_range", 32]] for i in range(4)} | {(5,): [aligned], (6,): [aligned]}
triton.compile(
    ASTSource(attention, dict(zip(attention.arg_names, types)), constants, facts),
    target=GPUTarget("hip", "gfx942", 64),
    options={"num_warps": options.warps, "num_stages": options.stages, "waves_per_eu": options.waves_per_eu},
)
