// examples/matmul, with OpenBLAS in place of its loop.

#include <cblas.h>
#include <stdint.h>
#include <stdio.h>

enum { Size = 1024, Count = Size * Size };

static float a[Count], b[Count], c[Count];

static void fill(float *matrix, uint32_t seed) {
  for (uint32_t i = 0; i < Count; ++i)
    matrix[i] = (float)((int32_t)(i * seed >> 28) - 8);
}

int main(void) {
  fill(a, 2654435761U);
  fill(b, 2246822519U);
  cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, Size, Size, Size, 1, a,
              Size, b, Size, 1, c, Size);
  uint32_t checksum = 0;
  for (uint32_t i = 0; i < Count; ++i)
    checksum += (uint32_t)(int32_t)c[i] * (2 * i + 1);
  printf("%u\n", checksum);
}
