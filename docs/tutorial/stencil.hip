// Each thread smooths a ring of 140 values. It is HIP and CUDA alike.
#ifdef __HIP__
#include <hip/hip_runtime.h>
#endif

constexpr int N = 140;

extern "C" __global__ void stencil(float *rings, int steps) {
  float *ring = rings + (blockIdx.x * blockDim.x + threadIdx.x) * N, v[N];
#pragma unroll
  for (int i = 0; i < N; i++) v[i] = ring[i];
#pragma unroll 1
  for (int step = 0; step < steps; step++)
#pragma unroll
    for (int i = 0; i < N; i++) v[i] += 0.25f * (v[(i + N - 1) % N] + v[(i + 1) % N]);
#pragma unroll
  for (int i = 0; i < N; i++) ring[i] = v[i];
}
