// Kernels with calls, divergent loops, and spills beside a private array.
#define THREAD __builtin_amdgcn_workitem_id_x()
#define EACH(count) _Pragma("unroll") for (int i = 0; i < count; i++)

__attribute__((noinline)) float2 leaf(float a, float b, int n) {
  for (int i = 0; i < n; i++) {
    a = a * b + 1;
    if (a > 3)
      b -= a;
  }
  return (float2)(a, b);
}

kernel void caller(global float *p, int n) {
  float kept = p[THREAD + 7];
  float2 pair = leaf(p[THREAD], p[THREAD + 1], n);
  p[THREAD] = pair.x + pair.y + kept;
}

kernel void nest(global float4 *p, global int *q) {
  float4 a[6];
  EACH(6) a[i] = p[THREAD + i * 64];
  for (int j = 0; j < q[THREAD]; j++) {
    float4 x = a[1] + a[2];
    if (q[THREAD + j] & 1)
      x = p[j] * a[0];
    else if (a[3].x > 1)
      break;
    else
      for (int k = 0; k < q[j + THREAD + 5]; k++)
        x += p[k + THREAD];
    EACH(6) a[i] = a[i] * x + a[(i + 1) % 6];
  }
  EACH(6) p[THREAD + i * 64] = a[i];
}

__attribute__((amdgpu_num_vgpr(32))) kernel void far(global float4 *p, global int *q, int n) {
  int counts[1500];
  for (int i = 0; i < 1500; i++)
    counts[i] = q[i + THREAD];
  float4 a[20];
  EACH(20) a[i] = p[THREAD + i * 64];
  for (int j = 0; j < n; j++) {
    counts[q[j + THREAD]]++;
    EACH(20) a[i] = a[i] * a[(i + 7) % 20] + p[j];
  }
  EACH(20) p[THREAD + i * 64] = a[i];
  q[THREAD] = counts[n];
}
