// The source of passes.txt; index.js has the command.
typedef float float4 __attribute__((ext_vector_type(4)));

kernel void sum_columns(global const float4 *restrict in, global float4 *restrict out) {
  int x = __builtin_amdgcn_workitem_id_x();
  float4 total = 0;
#pragma unroll
  for (int row = 0; row < 8; row++)
    total += in[x + row * 16];
  out[x] = total;
}
