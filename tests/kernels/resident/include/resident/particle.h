#pragma once

enum Strength { SOFT = 1, HARD };

// C leaves 12 bytes free after the mass, and Fortran would not.
typedef struct {
  float mass;
  float4 speed;
} Particle;
