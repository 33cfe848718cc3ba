/* The interface of cuBLAS that has no handles, from C. */
#include <cublas.h>
#include <stdio.h>
#include <unistd.h>

static void show(const char* title, const float* device) {
  float host[4];
  cublasGetVector(4, sizeof(float), device, 1, host, 1);
  printf("%s: %g %g %g %g, status %d\n", title, host[0], host[1], host[2], host[3],
         cublasGetError());
}

int main(void) {
  const float numbers[4] = {1, -2, 3, 4};
  float *a, *b, *c;
  cuComplex product;
  printf("init: %d\n", cublasInit());
  printf("nothing allocated: %d\n", cublasAlloc(0, sizeof(float), (void**)&a));
  cublasGetError();
  cublasAlloc(4, sizeof(float), (void**)&a);
  cublasAlloc(4, sizeof(float), (void**)&b);
  cublasAlloc(4, sizeof(float), (void**)&c);
  cublasSetVector(4, sizeof(float), numbers, 1, a, 1);

  cublasScopy(4, a, 1, b, -1);
  show("copy", b);
  cublasSgemm('n', 'T', 2, 2, 2, 2, a, 2, b, 2, 0, c, 2);
  show("gemm", c);
  cublasStrmm('R', 'u', 'N', 'n', 2, 2, 1, a, 2, c, 2);
  show("trmm", c);
  cublasStrsv('L', 'c', 'U', 2, a, 2, c, 2);
  show("trsv", c);
  cublasSrot(2, b, 1, c, 1, 2, 3);
  show("rot", c);
  cublasCaxpy(2, make_cuComplex(0, 1), (cuComplex*)a, 1, (cuComplex*)c, 1);
  show("axpy", c);
  product = cublasCdotc(2, (cuComplex*)a, 1, (cuComplex*)b, 1);
  printf("%g %g %d %g\n", product.x, product.y, cublasIsamax(4, a, 1), cublasSasum(4, a, 1));

  /* cuBLAS also prints what is wrong, in words of its own. */
  fflush(stdout);
  {
    const int output = dup(1);
    dup2(2, 1);
    cublasSgemm('N', 'N', 2, 2, 2, 1, a, 1, b, 2, 0, c, 2);
    fflush(stdout);
    dup2(output, 1);
  }
  printf("a short leading dimension: %d\n", cublasGetError());
  printf("once it is read: %d\n", cublasGetError());
  cublasFree(a);
  cublasFree(b);
  printf("free: %d\n", cublasFree(c));
  printf("shutdown: %d\n", cublasShutdown());
  return 0;
}
