// The source of kernel.mir; index.js has the command.
typedef float float4 __attribute__((ext_vector_type(4)));

kernel void blur_rows(global const float4 *in, global float4 *out, global const float4 *taps, int width, int rows) {
  int x = __builtin_amdgcn_workitem_id_x();
  float4 near = taps[x];
  float4 far = taps[x + 64];
  float4 bias = taps[x + 128];
  float4 total = 0;
  for (int row = 0; row < rows; row++) {
    global const float4 *at = in + row * width + x;
    float4 sum = at[0] * near;
    sum += (at[1] + at[-1]) * far;
    if (sum.x > 1.0f)
      sum *= at[2] - at[-2];
    total += sum;
  }
  out[x] = total + bias;
}
