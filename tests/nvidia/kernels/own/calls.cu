#include <cstdio>
__device__ __noinline__ float heavy(const float *p, int n) {
  float a[96];
#pragma unroll
  for (int i = 0; i < 96; i++) a[i] = p[i];
  for (int k = 0; k < n; k++)
#pragma unroll
    for (int i = 0; i < 96; i++) a[i] = a[i] * p[k] + a[(i + 7) % 96];
  float s = 0;
#pragma unroll
  for (int i = 0; i < 96; i++) s += a[i];
  return s;
}
__device__ __noinline__ int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
extern "C" __global__ void __launch_bounds__(1024, 2) calls_spiller(float *p, int n) { p[threadIdx.x] = heavy(p, n); }
extern "C" __global__ void __launch_bounds__(128) recursive(int *p) { p[threadIdx.x] = fib(p[0]); }
extern "C" __global__ void __launch_bounds__(128) prints(int *p) { int v = p[threadIdx.x]; printf("%d %d\n", v, p[1]); p[2] = v; }
extern "C" __global__ void __launch_bounds__(128) jumps(float *p, const int *op, int n) {
  float x = p[threadIdx.x];
  for (int i = 0; i < n; i++)
    switch (op[i]) {
    case 0: x += p[1]; break; case 1: x *= p[2]; break; case 2: x = __sinf(x); break; case 3: x = __expf(x); break;
    case 4: x -= p[7]; break; case 5: x = fmaxf(x, p[9]); break; case 6: p[3] = x; break; case 7: x = __logf(x); break;
    case 8: x = x * x + 3; break; case 9: x = __cosf(x); break;
    }
  p[threadIdx.x] = x;
}
extern __shared__ float given[];
extern "C" __global__ void __launch_bounds__(128) dynamic_shared(float *p) { given[threadIdx.x] = p[0]; __syncthreads(); p[threadIdx.x] = given[5]; }
extern "C" __global__ void __maxnreg__(40) with_alloca(float *p, int n) { float *a = (float *)alloca(n * 4); for (int i = 0; i < n; i++) a[i] = p[i]; p[0] = a[(int)p[1]]; }
