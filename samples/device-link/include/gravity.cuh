#pragma once

// In m/s^2, at a height above the Earth's surface in metres.
__device__ double gravity(double height);
