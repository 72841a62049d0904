// It needs no headers, and is CUDA too. Each kernel keeps N values live round a loop.
#ifdef __HIP__
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __launch_bounds__(threads, waves) __attribute__((amdgpu_flat_work_group_size(1, threads), amdgpu_waves_per_eu(waves)))
#define THREAD __builtin_amdgcn_workitem_id_x()
#else
#define THREAD threadIdx.x
#endif

template <int N> __device__ inline __attribute__((always_inline)) void smooth(float *p, int steps) {
  float v[N];
#pragma unroll
  for (int i = 0; i < N; i++) v[i] = p[THREAD * N + i];
#pragma unroll 1
  for (int s = 0; s < steps; s++)
#pragma unroll
    for (int i = 0; i < N; i++) v[i] += v[(i + 1) % N] * v[(i + N - 1) % N];
#pragma unroll
  for (int i = 0; i < N; i++) p[THREAD * N + i] = v[i];
}

#ifndef BOUNDS
#define BOUNDS
#endif
extern "C" __global__ BOUNDS void unbounded(float *p, int steps) { smooth<140>(p, steps); }
extern "C" __global__ __launch_bounds__(256, 8) void eager(float *p, int steps) { smooth<72>(p, steps); }
extern "C" __global__ void small(float *p, int steps) { smooth<8>(p, steps); }
