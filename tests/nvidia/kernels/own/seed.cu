extern "C" __global__ void __maxnreg__(24) seed(float *p, int n) {
  float4 v[6];
  for (int i = 0; i < 6; i++) v[i] = ((float4 *)p)[i];
#pragma unroll 1
  while (n--) for (int i = 0; i < 6; i++) v[i].x += v[(i + 1) % 6].y * v[i].z + v[i].w;
  for (int i = 0; i < 6; i++) ((float4 *)p)[i] = v[i];
}
