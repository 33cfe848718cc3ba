// What the samples had for OpenGL. All of a project's sources must get its functions in one way, so
// repairs/samples_headers.cpp asks for one of the first two parts along with any of the others.

//: cuweld_opengl_by_glew
#if !defined(__gl_h_) && !defined(__GL_H__) && __has_include(<GL/glew.h>)
#include <GL/glew.h>
#endif

//: cuweld_opengl_by_prototypes
#if defined(_WIN32) && !defined(__gl_h_) && !defined(__GL_H__) && __has_include(<GL/glew.h>)
#include <GL/glew.h>
#elif !defined(_WIN32) && __has_include(<GL/gl.h>)
#ifndef GL_GLEXT_PROTOTYPES
#define GL_GLEXT_PROTOTYPES
#endif
#include <GL/gl.h>
#endif

//: CUWELD_HAS_GLUT
#if __has_include(<GL/glut.h>)
#include <GL/glut.h>
#define CUWELD_HAS_GLUT
#endif

//: cuweld_gl_text
#ifdef GL_VERSION
static inline const char* cuweld_gl_text(GLenum which) {
#ifdef __glew_h__
  glewInit();
#endif
  const char* text = (const char*)glGetString(which);
  return text ? text : "";
}
#endif

//: isGLVersionSupported
#include <stdlib.h>

#ifdef GL_VERSION
static inline int isGLVersionSupported(unsigned major, unsigned minor) {
  char* rest = NULL;
  const unsigned long has_major = strtoul(cuweld_gl_text(GL_VERSION), &rest, 10);
  const unsigned long has_minor = *rest == '.' ? strtoul(rest + 1, NULL, 10) : 0;
  return has_major > major || (has_major == major && has_minor >= minor);
}
#endif

//: areGLExtensionsSupported
#if defined(GL_VERSION) && defined(__cplusplus)
#include <sstream>
#include <string>
inline bool areGLExtensionsSupported(const std::string& names) {
  const std::string present = " " + std::string(cuweld_gl_text(GL_EXTENSIONS)) + " ";
  std::istringstream wanted(names);
  for (std::string name; wanted >> name;) {
    if (present.find(" " + name + " ") == std::string::npos) {
      return false;
    }
  }
  return true;
}
#endif

//: SDK_CHECK_ERROR_GL
#define SDK_CHECK_ERROR_GL() CUWELD_REQUIRE(glGetError() == GL_NO_ERROR)

//: CUT_CHECK_ERROR_GL
#ifdef _DEBUG
#define CUT_CHECK_ERROR_GL() CUWELD_REQUIRE(glGetError() == GL_NO_ERROR)
#else
#define CUT_CHECK_ERROR_GL() ((void)0)
#endif

//: CheckRender CheckBackBuffer
#if defined(GL_VERSION) && defined(__cplusplus)
#include <vector>
/* Saves what was drawn, and compares it with a picture. */
class CheckRender {
 public:
  CheckRender(unsigned columns, unsigned rows, unsigned, bool is_on = false)
      : columns_(columns), rows_(rows), is_on_(is_on), pixels_((size_t)columns * rows * 4) {}
  virtual ~CheckRender() {}
  void setPixelFormat(GLenum format) { format_ = format; }
  void setExecPath(const char* program) { program_ = program; }
  void EnableQAReadback(bool is_on) { is_on_ = is_on; }
  bool IsQAReadback() const { return is_on_; }
  unsigned char* imageData() { return pixels_.data(); }

  bool readback(unsigned columns, unsigned rows) {
    columns_ = columns;
    rows_ = rows;
    pixels_.resize((size_t)columns * rows * 4);
    glReadPixels(0, 0, columns, rows, format_, GL_UNSIGNED_BYTE, pixels_.data());
    return glGetError() == GL_NO_ERROR;
  }
  void savePPM(const char* name, bool is_upside_down, void**) const {
    std::vector<unsigned char> saved;
    for (size_t row = 0; row < rows_; ++row) {
      const auto first = pixels_.begin() + (is_upside_down ? rows_ - 1 - row : row) * columns_ * 4;
      saved.insert(saved.end(), first, first + columns_ * 4);
    }
    cuweld_save_image<4>(name, saved.data(), columns_, rows_);
  }
  bool PPMvsPPM(const char* actual, const char* expected, float limit, float share = 0) const {
    char* found = cuweld_find_file(expected, program_);
    const bool is_alike = cuweld_compare_images<4>(actual, found, limit, share);
    free(found);
    return is_alike;
  }

 private:
  unsigned columns_;
  unsigned rows_;
  bool is_on_;
  std::vector<unsigned char> pixels_;
  GLenum format_ = GL_BGRA;
  const char* program_ = nullptr;
};
typedef CheckRender CheckBackBuffer;
#endif

//: CFrameBufferObject CheckFBO
#if defined(GL_VERSION) && defined(__cplusplus)
/* The samples' own tests drew into a buffer off the screen. With these they draw into the window.
 */
struct CFrameBufferObject {
  CFrameBufferObject(unsigned, unsigned, unsigned, bool, GLenum) {}
  void bindRenderPath() {}
  void unbindRenderPath() {}
};
struct CheckFBO : CheckRender {
  CheckFBO(unsigned columns, unsigned rows, unsigned bytes, CFrameBufferObject* = nullptr)
      : CheckRender(columns, rows, bytes) {}
};
#endif

//: ParamListGL
#if defined(CUWELD_HAS_GLUT) && defined(__cplusplus)
#include <string>
#include <vector>
class cuweld_slider {
 public:
  virtual ~cuweld_slider() {}
  virtual std::string label() const = 0;
  virtual float share() const = 0;
  virtual void set_share(float share) = 0;
  virtual void move(int steps) = 0;
};

/* A slider for the variable at `target`. */
template <class Value>
class Param : public cuweld_slider {
 public:
  Param(const char* name, Value first = 0, Value low = 0, Value high = 10000, Value step = 1,
        Value* target = nullptr)
      : name_(name), own_(first), low_(low), high_(high), step_(step) {
    target_ = target ? target : &own_;
  }
  Value GetValue() const { return *target_; }
  void SetValue(Value value) { *target_ = value; }
  std::string label() const override { return name_ + " " + std::to_string(*target_); }
  float share() const override { return (float)(*target_ - low_) / (float)(high_ - low_); }
  void set_share(float share) override { *target_ = (Value)(low_ + share * (high_ - low_)); }
  void move(int steps) override {
    const double moved = (double)*target_ + steps * (double)step_;
    if (moved < low_) {
      *target_ = low_;
    } else if (moved > high_) {
      *target_ = high_;
    } else {
      *target_ = (Value)moved;
    }
  }

 private:
  std::string name_;
  Value own_, low_, high_, step_;
  Value* target_;
};

/* Draws sliders, one to a row, for the mouse and the arrow keys to move. */
class ParamListGL {
 public:
  ParamListGL(const char* = "") {}
  void AddParam(cuweld_slider* slider) { sliders_.push_back(slider); }
  void SetBarColorInner(float red, float green, float blue) {
    color_[0] = red;
    color_[1] = green;
    color_[2] = blue;
  }

  void Render(int x, int y, bool = false) {
    left_ = x + label_width;
    top_ = y;
    glPushAttrib(GL_ENABLE_BIT | GL_CURRENT_BIT | GL_TRANSFORM_BIT);
    glDisable(GL_DEPTH_TEST);
    glMatrixMode(GL_PROJECTION);
    glPushMatrix();
    glLoadIdentity();
    glOrtho(0, glutGet(GLUT_WINDOW_WIDTH), glutGet(GLUT_WINDOW_HEIGHT), 0, -1, 1);
    glMatrixMode(GL_MODELVIEW);
    glPushMatrix();
    glLoadIdentity();
    for (size_t i = 0; i < sliders_.size(); ++i) {
      const int bottom = y + (int)(i + 1) * row_height;
      glColor3f(1, 1, i == chosen_ ? 0.0f : 1.0f);
      glRasterPos2i(x + 5, bottom - 4);
      for (const char letter : sliders_[i]->label()) {
        glutBitmapCharacter(GLUT_BITMAP_9_BY_15, letter);
      }
      glColor3f(0.3f, 0.3f, 0.3f);
      glRecti(left_, bottom - 14, left_ + bar_width, bottom - 4);
      glColor3fv(color_);
      glRecti(left_, bottom - 14, left_ + (int)(sliders_[i]->share() * (int)bar_width), bottom - 4);
    }
    glPopMatrix();
    glMatrixMode(GL_PROJECTION);
    glPopMatrix();
    glPopAttrib();
  }

  /* These two say whether the mouse is on a slider's row. */
  bool Mouse(int x, int y, int button = GLUT_LEFT_BUTTON, int state = GLUT_DOWN) {
    const size_t row = (size_t)(y - top_) / row_height;
    is_held_ = y >= top_ && row < sliders_.size();
    if (is_held_ && button == GLUT_LEFT_BUTTON && state == GLUT_DOWN) {
      chosen_ = row;
      if (x >= left_) {
        Motion(x, y);
      }
    }
    return is_held_;
  }
  bool Motion(int x, int) {
    if (is_held_) {
      float share = (float)(x - left_) / (int)bar_width;
      if (share < 0) share = 0;
      if (share > 1) share = 1;
      sliders_[chosen_]->set_share(share);
    }
    return is_held_;
  }
  void Special(int key, int, int) {
    const size_t count = sliders_.size();
    if (count > 0 && (key == GLUT_KEY_UP || key == GLUT_KEY_DOWN)) {
      chosen_ = (chosen_ + (key == GLUT_KEY_DOWN ? 1 : count - 1)) % count;
    } else if (count > 0 && (key == GLUT_KEY_LEFT || key == GLUT_KEY_RIGHT)) {
      sliders_[chosen_]->move(key == GLUT_KEY_RIGHT ? 1 : -1);
    }
    glutPostRedisplay();
  }

 private:
  enum { label_width = 280, bar_width = 250, row_height = 20 };
  std::vector<cuweld_slider*> sliders_;
  size_t chosen_ = 0;
  bool is_held_ = false;
  int left_ = label_width;
  int top_ = 0;
  float color_[3] = {1, 1, 1};
};
#endif
