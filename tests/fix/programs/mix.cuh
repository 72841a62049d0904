// A test makes its kernels with KERNEL, from an attribute and the number of values to keep live.
template <int N> __device__ __forceinline__ void mix(const float *in, float *out, int n) {
  float a[N];
#pragma unroll
  for (int i = 0; i < N; i++) a[i] = in[threadIdx.x + i * n];
  for (int t = 0; t < n; t++) {
    float x = in[t];
#pragma unroll
    for (int i = 0; i < N; i++) a[i] = a[i] * x + a[(i + 7) % N];
  }
#pragma unroll
  for (int i = 0; i < N; i++) out[threadIdx.x + i * n] = a[i];
}

#define KERNEL(name, attribute, values) \
  extern "C" __global__ void attribute name(const float *in, float *out, int n) { mix<values>(in, out, n); }
