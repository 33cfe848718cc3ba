// What takes the place of a loader of OpenGL's functions, where the system's library has them all.

//: cuweld_opengl_without_glad
#if !defined(_WIN32) && !defined(__glew_h__) && __has_include(<GL/gl.h>)
#ifndef GL_GLEXT_PROTOTYPES
#define GL_GLEXT_PROTOTYPES
#endif
#include <GL/gl.h>
#include <stddef.h>
/* There is nothing to load. glad's result is not 0 if it succeeds. */
static inline int cuweld_opengl_is_loaded(void) { return 1; }
#define gladLoadGL(...) cuweld_opengl_is_loaded()
#define gladLoadGLLoader(...) cuweld_opengl_is_loaded()
#define gladLoaderLoadGL() cuweld_opengl_is_loaded()
#endif
