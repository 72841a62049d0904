// Two kernels that compile without ROCm's headers. With -DBOUND=1024 the first is capped at 128 VGPRs, and spills.
struct dim3 { unsigned x, y, z; };
extern "C" int hipLaunchKernel(const void *, dim3, dim3, void **, unsigned long, void *);
#define KERNEL(threads) extern "C" __attribute__((global, amdgpu_flat_work_group_size(1, threads))) void
typedef float f4 __attribute__((ext_vector_type(4)));

KERNEL(BOUND) smooth(f4 *data, int steps, float weight) {
  int thread = __builtin_amdgcn_workitem_id_x();
  f4 v[36];
#pragma unroll
  for (int i = 0; i < 36; i++) v[i] = data[i * 256 + thread];
  for (int step = 0; step < steps; step++) {
#pragma unroll
    for (int i = 0; i < 36; i++) v[i] += weight * v[(i + 1) % 36];
  }
#pragma unroll
  for (int i = 0; i < 36; i++) data[i * 256 + thread] = v[i];
}

KERNEL(256) scale(float *data) { data[__builtin_amdgcn_workitem_id_x()] *= 2; }
