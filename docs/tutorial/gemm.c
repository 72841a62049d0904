// A tile of a matrix product: ROWS by COLUMNS vectors of sums, which stay in registers if they fit.
typedef float vector __attribute__((vector_size(32)));

void gemm_tile(vector *restrict c, const float *a, const vector *b, int depth) {
  vector sums[ROWS][COLUMNS] = {0};
  for (int k = 0; k < depth; k++)
    for (int i = 0; i < ROWS; i++)
      for (int j = 0; j < COLUMNS; j++)
        sums[i][j] += a[k * ROWS + i] * b[k * COLUMNS + j];
  for (int i = 0; i < ROWS; i++)
    for (int j = 0; j < COLUMNS; j++)
      c[i * COLUMNS + j] = sums[i][j];
}
