#include <hip/hip_runtime.h>
typedef float f4 __attribute__((ext_vector_type(4)));
constexpr int N = 36;

// Each thread smooths a ring of N vectors.
extern "C" __global__ void
stencil(const f4 *in, f4 *out, int steps, float w) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  f4 v[N];
#pragma unroll
  for (int i = 0; i < N; i++)
    v[i] = in[t * N + i];
  for (int s = 0; s < steps; s++)
#pragma unroll
    for (int i = 0; i < N; i++)
      v[i] += w * (v[(i + N - 1) % N] + v[(i + 1) % N]);
#pragma unroll
  for (int i = 0; i < N; i++)
    out[t * N + i] = v[i];
}
