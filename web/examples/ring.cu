constexpr int N = 72;

// Each thread smooths a ring of N values. A block of 1,024 threads leaves each 64 registers.
extern "C" __global__ void __launch_bounds__(1024)
ring(const float *in, float *out, int steps, float w) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  float v[N];
#pragma unroll
  for (int i = 0; i < N; i++)
    v[i] = in[t * N + i];
#pragma unroll 1
  for (int s = 0; s < steps; s++)
#pragma unroll
    for (int i = 0; i < N; i++)
      v[i] += w * (v[(i + N - 1) % N] + v[(i + 1) % N]);
#pragma unroll
  for (int i = 0; i < N; i++)
    out[t * N + i] = v[i];
}
