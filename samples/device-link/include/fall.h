#ifndef FALL_H
#define FALL_H

#ifdef __cplusplus
extern "C" {
#endif

// Replaces each of n heights, on the host, by the height after a second's fall from rest.
// Returns 0, or prints what went wrong.
int fall_for_a_second(double* heights, int n);

#ifdef __cplusplus
}
#endif

#endif
