// Adds a weighted sum of `count` frames to an image. Each work-item owns a strip of 8 pixels.
#define STRIP 8

kernel void blend(global float4 *image, global const float4 *frames,
                  constant float *weights, int count, int size) {
  int first = (__builtin_amdgcn_workgroup_id_x() * 256 + __builtin_amdgcn_workitem_id_x()) * STRIP;
  float4 sum[STRIP];
  for (int i = 0; i < STRIP; i++)
    sum[i] = 0;
  for (int frame = 0; frame < count; frame++) {
    for (int i = 0; i < STRIP; i++)
      sum[i] += weights[frame] * frames[frame * size + first + i];
    __builtin_amdgcn_s_barrier();
  }
  for (int i = 0; i < STRIP; i++)
    image[first + i] = 0.5f * image[first + i] + sum[i];
}
