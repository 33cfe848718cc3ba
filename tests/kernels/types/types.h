#include <stdint.h>
#ifdef SINGLE
typedef float real;
#else
typedef double real;
#endif
typedef enum { MODE_ADD, MODE_MUL = 5 } Mode;
enum Side { LEFT, RIGHT };
struct Vec3 {
  real x, y, z;
};
typedef struct {
  struct Vec3 at, speed;
  float mass;
  Mode mode;
  bool alive;
} Body;
typedef struct __align__(16) {
  float w;
  float4 q;
} Wide;
typedef struct Grid {
  float* data;
  int n;
} Grid;
typedef int32_t index_t;
#define SOFT 0.01
#define min(a, b) ((a) < (b) ? (a) : (b))
