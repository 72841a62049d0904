#include <cuda_fp16.h>
#include <cuda_bf16.h>
#include <cuda_fp8.h>
#include <cstdint>
typedef unsigned u; typedef unsigned long long ull;
#define K(n) extern "C" __global__ void n
#define A __CUDA_ARCH__
K(textures)(float4 *o, cudaTextureObject_t t, cudaSurfaceObject_t s, const cudaTextureObject_t *ts) {
  int i = threadIdx.x; float4 c = o[i];
  o[0] = tex1D<float4>(t, c.x); o[1] = tex2D<float4>(t, c.x, c.y); o[2] = tex3D<float4>(t, c.x, c.y, c.z);
  o[3].x = tex2D<float>(t, c.y, c.z); o[4] = tex2DLod<float4>(t, c.x, c.y, c.w); o[5] = tex2DLayered<float4>(t, c.x, c.y, i);
  o[6] = tex2Dgather<float4>(t, c.x, c.y, 1); o[7] = tex2DGrad<float4>(t, c.x, c.y, {c.z, c.w}, {c.w, c.x});
  o[8] = tex1Dfetch<float4>(t, i); o[9] = texCubemap<float4>(t, c.x, c.y, c.z); o[10] = tex2D<float4>(ts[i], c.x, c.y);
  float2 q = tex3DLod<float2>(t, c.x, c.y, c.z, c.w); o[11].x = q.x; o[11].y = q.y;
  o[12] = surf2Dread<float4>(s, i * 16, i); surf3Dwrite(c, s, i * 16, i, i + 1); surf1Dwrite(c.x, s, i * 4); o[13].x = surf2DLayeredread<float>(s, i * 4, i, i + 2);
}
K(atomics)(ull *p, double *d, float *f, __half2 *h, int *n) {
  __shared__ ull s[64]; __shared__ double sd[32]; int i = threadIdx.x; s[i] = p[i]; sd[i] = d[i]; __syncthreads();
  p[1] = atomicCAS(p + i, p[2], p[3]); p[4] = atomicAdd(p + i, p[5]); p[6] = atomicCAS(s + i, p[7], p[8]); p[9] = atomicExch(s + i, p[10]);
  d[1] = atomicAdd(d + i, d[2]); d[3] = atomicAdd(sd + i, d[4]); f[1] = atomicAdd(f + i, f[2]); h[1] = atomicAdd(h + i, h[2]);
  p[11] = atomicMax((long long *)p + i, (long long)p[12]); n[1] = __match_any_sync(~0u, p[13]); int pr; n[2] = __match_all_sync(~0u, n[3], &pr) + pr;
  ull *g = n[4] ? p : s; p[14] = atomicAdd(g + i, p[15]); p[16] = atomicCAS(g + i, p[17], p[18]); n[5] = __isShared(g) + __syncthreads_count(n[6]);
  p[19] = clock64(); n[7] = clock(); __nanosleep(n[8]); p[20] = __umul64hi(p[21], p[22]); n[9] = __mulhi(n[10], n[11]) + n[12];
  p[23] = p[24] < p[25] ? p[26] << n[13] : p[27] >> n[14]; n[15] = __vabsdiffu4(n[16], n[17]) + __sad(n[18], n[19], n[20]) + __vmaxs2(n[1], n[30]);
  p[28] = (long long)d[5]; d[6] = (double)(long long)p[29]; f[3] = (float)p[30]; d[7] = rint(d[8]) + fmin(d[9], d[10]); h[3].x = __double2half(d[11]); d[12] = rsqrt(d[13]);
  h[4] = __hmax2(h[5], h[6]); h[7] = __hgt2(h[8], h[9]); n[21] = f[4] > f[5] ? -1 : 0; h[10] = h2exp(h[11]);
#if A >= 900
  ((float4 *)f)[9] = atomicAdd((float4 *)f + i, ((float4 *)f)[10]); atomicAdd((float2 *)f + i, ((float2 *)f)[30]);
  ((uint4 *)p)[40].x = (u)atomicExch((__int128 *)p + i, ((__int128 *)p)[41]); n[22] = __vimax3_s32(n[23], n[24], n[25]);
#endif
}
#define R4(x) "+r"(x[0]), "+r"(x[1]), "+r"(x[2]), "+r"(x[3])
#define MMA(op, D, Aa, B, tail) { u d[4], a[4], b[4]; for (int k = 0; k < 4; k++) d[k] = p[k * 32], a[k] = p[k * 32 + 128], b[k] = p[k * 32 + 256]; u e = p[999]; \
  asm volatile(op " " D "," Aa "," B "," D tail ";" : R4(d), R4(a), R4(b), "+r"(e)); for (int k = 0; k < 4; k++) p[k * 32] = d[k]; }
#define D2 "{%0,%1}"
#define D4 "{%0,%1,%2,%3}"
#define A1 "{%4}"
#define A2 "{%4,%5}"
#define A4 "{%4,%5,%6,%7}"
#define B1 "{%8}"
#define B2 "{%8,%9}"
#define B4 "{%8,%9,%10,%11}"
#define M "mma.sync.aligned."
#define S "mma.sp::ordered_metadata.sync.aligned."
K(matrices)(u *p, double *q) { p += threadIdx.x; __shared__ u s[256]; s[threadIdx.x] = p[0]; __syncthreads(); u at = __cvta_generic_to_shared(s + threadIdx.x * 4);
  MMA(M "m8n8k4.row.col.f16.f16.f16.f16", D4, A2, B2, "")
#if A >= 750
  MMA(M "m16n8k8.row.col.f32.f16.f16.f32", D4, A2, B1, "") MMA(M "m16n8k8.row.col.f16.f16.f16.f16", D2, A2, B1, "")
  MMA(M "m8n8k16.row.col.s32.s8.s8.s32", D2, A1, B1, "") MMA(M "m8n8k32.row.col.s32.s4.s4.s32", D2, A1, B1, "") MMA(M "m8n8k128.row.col.s32.b1.b1.s32.xor.popc", D2, A1, B1, "")
  asm volatile("movmatrix.sync.aligned.m8n8.trans.b16 %0, %0;" : "+r"(p[5])); asm volatile("ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%1];" : "=r"(p[6]) : "r"(at));
#else
  { u d[8], a[4]; for (int k = 0; k < 8; k++) d[k] = p[k * 32], a[k % 4] = p[k + 700]; asm volatile(M "m8n8k4.row.col.f32.f16.f16.f32 {%0,%1,%2,%3,%4,%5,%6,%7},{%8,%9},{%10,%11},{%0,%1,%2,%3,%4,%5,%6,%7};" : R4(d), R4((d + 4)), R4(a)); for (int k = 0; k < 8; k++) p[k * 32] = d[k]; }
#endif
#if A >= 800
  MMA(M "m16n8k8.row.col.f32.tf32.tf32.f32", D4, A4, B2, "") MMA(M "m16n8k4.row.col.f32.tf32.tf32.f32", D4, A2, B1, "") MMA(M "m16n8k8.row.col.f32.bf16.bf16.f32", D4, A2, B1, "")
  MMA(M "m16n8k32.row.col.s32.s8.u8.s32", D4, A4, B2, "") MMA(M "m16n8k32.row.col.s32.s4.s4.s32", D4, A2, B1, "") MMA(M "m16n8k64.row.col.s32.s4.s4.s32", D4, A4, B2, "")
  MMA(M "m16n8k256.row.col.s32.b1.b1.s32.and.popc", D4, A4, B2, "")
  MMA(S "m16n8k32.row.col.f32.f16.f16.f32", D4, A4, B4, ",%12,0") MMA(S "m16n8k16.row.col.f16.f16.f16.f16", D2, A2, B2, ",%12,0") MMA(S "m16n8k64.row.col.s32.s8.s8.s32", D4, A4, B4, ",%12,0") MMA(S "m16n8k16.row.col.f32.tf32.tf32.f32", D4, A4, B4, ",%12,0")
  p[7] = __reduce_add_sync(~0u, p[8]);
#endif
#if A >= 890
  MMA(M "m16n8k32.row.col.f32.e4m3.e5m2.f32", D4, A4, B2, "")
#endif
#if A >= 900
  { u a[4] = {p[1], p[2], p[3], p[4]}; asm volatile("stmatrix.sync.aligned.m8n8.x4.shared.b16 [%4], {%0,%1,%2,%3};" : R4(a) : "r"(at)); }
  { double d[4], a[8], b[4]; for (int k = 0; k < 8; k++) d[k % 4] = q[k], a[k] = q[k + 9], b[k % 4] = q[k + 20];
    asm volatile(M "m16n8k16.row.col.f64.f64.f64.f64 {%0,%1,%2,%3},{%4,%5,%6,%7,%8,%9,%10,%11},{%12,%13,%14,%15},{%0,%1,%2,%3};" : "+d"(d[0]), "+d"(d[1]), "+d"(d[2]), "+d"(d[3]) : "d"(a[0]), "d"(a[1]), "d"(a[2]), "d"(a[3]), "d"(a[4]), "d"(a[5]), "d"(a[6]), "d"(a[7]), "d"(b[0]), "d"(b[1]), "d"(b[2]), "d"(b[3])); for (int k = 0; k < 4; k++) q[k] = d[k]; }
#endif
#if A == 1200
  MMA(M "m16n8k64.row.col.kind::mxf4.block_scale.f32.e2m1.e2m1.f32.ue8m0", D4, A4, B2, ",%12,{0,0},%11,{0,0}")
  MMA(M "m16n8k32.row.col.kind::mxf8f6f4.block_scale.scale_vec::1X.f32.e2m1.e4m3.f32.ue8m0", D4, A4, B2, ",%12,{0,0},%11,{0,0}")
  { u a[4]; asm volatile("ldmatrix.sync.aligned.m16n16.x2.trans.shared.b8 {%0,%1,%2,%3}, [%4];" : R4(a) : "r"(at)); p[9] = a[0] ^ a[1] ^ a[2] ^ a[3]; }
#endif
}
#if A >= 900
K(asynchronous)(u *p, ull *l, const void *map) { __shared__ alignas(128) u s[256]; u at = __cvta_generic_to_shared(s), i = threadIdx.x, x = p[0], y = p[1];
  asm volatile("mbarrier.init.shared.b64 [%0], %1;" ::"r"(at), "r"(x)); asm volatile("mbarrier.arrive.shared.b64 %0, [%1];" : "=l"(l[i]) : "r"(at));
  asm volatile("cp.async.mbarrier.arrive.shared.b64 [%0];" ::"r"(at + i));
  asm volatile("cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1], %2, [%3];" ::"r"(at), "l"(p), "r"(x), "r"(y));
  asm volatile("cp.async.bulk.global.shared::cta.bulk_group [%1], [%0], %2;" ::"r"(at), "l"(p), "r"(x));
  asm volatile("cp.async.bulk.tensor.2d.global.shared::cta.bulk_group [%0, {%1,%2}], [%3];" ::"l"(map), "r"(x), "r"(y), "r"(at));
  asm volatile("cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes [%3], [%0, {%1,%2}], [%2];" ::"l"(map), "r"(x), "r"(y), "r"(at));
  asm volatile("cp.reduce.async.bulk.tensor.2d.global.shared::cta.add.bulk_group [%0, {%1,%2}], [%3];" ::"l"(map), "r"(x), "r"(y), "r"(at));
  asm volatile("cp.async.bulk.prefetch.tensor.2d.L2.global [%0, {%1,%2}];" ::"l"(map), "r"(x), "r"(y)); asm volatile("prefetch.tensormap [%0];" ::"l"(map));
  asm volatile("cp.async.bulk.commit_group; cp.async.bulk.wait_group 0; prefetch.global.L2 [%0];" ::"l"(p + i));
  asm volatile("st.async.shared::cluster.mbarrier::complete_tx::bytes.v2.b32 [%0], {%1,%2}, [%3];" ::"r"(at + i), "r"(x + i), "r"(y), "r"(at));
  asm volatile("multimem.ld_reduce.global.add.v4.f32 {%0,%1,%2,%3}, [%4];" : "=r"(p[4]), "=r"(p[5]), "=r"(p[6]), "=r"(p[7]) : "l"(p + i));
#if A == 900
  { u d[4] = {p[i], p[i + 1], p[i + 2], p[i + 3]}, a[4] = {p[i + 4], p[i + 5], p[i + 6], p[i + 7]}; asm volatile("wgmma.fence.sync.aligned;");
    asm volatile("wgmma.mma_async.sync.aligned.m64n16k16.f16.f16.f16 {%0,%1,%2,%3}, {%4,%5,%6,%7}, %8, 1,1,1,0;" : R4(d), R4(a) : "l"(l[0]));
    asm volatile("wgmma.mma_async.sync.aligned.m64n8k32.f32.e4m3.e4m3 {%0,%1,%2,%3}, {%4,%5,%6,%7}, %8, 1,1,1;" : R4(d), R4(a) : "l"(l[0]));
    asm volatile("wgmma.mma_async.sp.sync.aligned.m64n8k32.f32.f16.f16 {%0,%1,%2,%3}, {%4,%5,%6,%7}, %8, %9, 0, 1,1,1,0;" : R4(d), R4(a) : "l"(l[0]), "r"(x));
    asm volatile("wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned 0;"); p[i] = d[0] ^ d[1] ^ d[2] ^ d[3]; }
#endif
#if A == 1000
  { u d[4]; asm volatile("tcgen05.ld.sync.aligned.16x256b.x1.b32 {%0,%1,%2,%3}, [%4];" : R4(d) : "r"(x)); asm volatile("tcgen05.st.sync.aligned.16x128b.x2.b32 [%4], {%0,%1,%2,%3};" : R4(d) : "r"(y));
    asm volatile("tcgen05.ld.sync.aligned.16x64b.x4.b32 {%0,%1,%2,%3}, [%4];" : R4(d) : "r"(x)); asm volatile("tcgen05.st.sync.aligned.16x32bx2.x4.b32 [%4], 8, {%0,%1,%2,%3};" : R4(d) : "r"(y));
    asm volatile("tcgen05.cp.cta_group::1.128x256b [%0], %1;" ::"r"(x), "l"(l[0])); asm volatile("redux.sync.max.f32 %0, %0, -1;" : "+f"(((float *)p)[i])); asm volatile("max.f32 %0, %0, %1, %2;" : "+f"(((float *)p)[i]) : "f"(((float *)p)[1]), "f"(((float *)p)[2])); }
#endif
#if A >= 1000
  { u d[8]; asm volatile("ld.global.v8.b32 {%0,%1,%2,%3,%4,%5,%6,%7}, [%8];" : R4(d), R4((d + 4)) : "l"(p + i * 8)); asm volatile("st.global.v8.b32 [%8], {%0,%1,%2,%3,%4,%5,%6,%7};" : R4(d), R4((d + 4)) : "l"(l + i * 8)); }
#endif
}
#endif
