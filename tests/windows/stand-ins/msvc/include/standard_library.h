// Only as much of the C++ library as CUDA's headers, the templates and the test launcher use.
#pragma once

#include <ctype.h>
#include <math.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// As with Microsoft's library, objects that disagree about /MD or about debugging do not link.
#ifdef _DLL
#pragma detect_mismatch("RuntimeLibrary", "dynamic")
#else
#pragma detect_mismatch("RuntimeLibrary", "static")
#endif
#ifdef _DEBUG
#pragma detect_mismatch("_ITERATOR_DEBUG_LEVEL", "2")
#else
#pragma detect_mismatch("_ITERATOR_DEBUG_LEVEL", "0")
#endif

inline void* operator new(size_t, void* place) noexcept { return place; }
inline void* operator new[](size_t, void* place) noexcept { return place; }
inline void operator delete(void*, void*) noexcept {}
inline void operator delete[](void*, void*) noexcept {}

namespace std {

using ::atoi;
using ::fflush;
using ::fprintf;
using ::fputs;
using ::getenv;
using ::isfinite;
using ::printf;
using ::size_t;
using ::sscanf;
using ::strcmp;
using ::strstr;
using ::tolower;

template <class A, class B>
constexpr bool is_same_v = false;
template <class T>
constexpr bool is_same_v<T, T> = true;

template <class T>
constexpr bool is_arithmetic_v = is_same_v<T, int> || is_same_v<T, float> || is_same_v<T, double>;

template <bool condition, class T>
struct enable_if {};
template <class T>
struct enable_if<true, T> {
  using type = T;
};
template <bool condition, class T = void>
using enable_if_t = typename enable_if<condition, T>::type;

// CUDA declares copysign with this name from inside Microsoft's library.
template <class A, class B>
using _Common_float_type_t = decltype(A() + B());

template <class T>
struct numeric_limits;
template <>
struct numeric_limits<size_t> {
  static constexpr size_t(max)() { return ~size_t{0}; }
};

template <class T>
T&& move(T& value) {
  return static_cast<T&&>(value);
}

template <class T>
T&& forward(T& value) {
  return static_cast<T&&>(value);
}

template <class T, class New>
T exchange(T& place, New value) {
  T old = std::move(place);
  place = std::move(value);
  return old;
}

template <class T>
void swap(T& a, T& b) {
  b = exchange(a, std::move(b));
}

template <class Iterator, class T>
ptrdiff_t count(Iterator first, Iterator last, const T& value) {
  ptrdiff_t found = 0;
  for (; first != last; ++first) found += *first == value;
  return found;
}

template <class Iterator, class T>
void iota(Iterator first, Iterator last, T value) {
  for (; first != last; ++first) *first = value++;
}

template <class T, class Deleter>
class unique_ptr {
 public:
  unique_ptr(T* pointer = nullptr) : pointer_(pointer) {}
  unique_ptr(unique_ptr&& other) : pointer_(exchange(other.pointer_, nullptr)) {}
  ~unique_ptr() { reset(nullptr); }
  T* get() const { return pointer_; }
  void reset(T* pointer) {
    if (T* old = exchange(pointer_, pointer)) Deleter()(old);
  }

 private:
  T* pointer_;
};

template <class T>
class vector {
 public:
  vector() = default;
  explicit vector(size_t size, const T& value = T()) {
    while (size_ < size) push_back(value);
  }
  vector(const vector& other) { assign(other.begin(), other.end()); }
  vector& operator=(const vector& other) {
    assign(other.begin(), other.end());
    return *this;
  }
  ~vector() { delete[] items_; }

  void assign(const T* first, const T* last) {
    for (size_ = 0; first != last; ++first) push_back(*first);
  }
  void push_back(T value) {
    // One item past the end is kept empty, as a string's terminator.
    if (size_ + 1 == capacity_) {
      capacity_ *= 2;
      T* old = exchange(items_, new T[capacity_]);
      for (size_t i = 0; i < size_; ++i) items_[i] = old[i];
      delete[] old;
    }
    items_[size_++] = value;
  }
  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T* data() const { return items_; }
  T* begin() const { return items_; }
  T* end() const { return items_ + size_; }
  T& back() const { return items_[size_ - 1]; }
  T& operator[](size_t i) const { return items_[i]; }

 private:
  T* items_ = new T[1];
  size_t size_ = 0;
  size_t capacity_ = 1;
};

template <class Char>
class basic_string : public vector<Char> {
 public:
  basic_string() { *this->end() = 0; }
  basic_string(const basic_string& other) : basic_string(other.c_str()) {}
  basic_string(const Char* text) {
    while (*text != 0) this->push_back(*text++);
    *this->end() = 0;
  }
  const Char* c_str() const {
    *this->end() = 0;
    return this->data();
  }
  basic_string& operator+=(Char letter) {
    this->push_back(letter);
    return *this;
  }
  basic_string& operator+=(const basic_string& text) {
    for (Char letter : text) this->push_back(letter);
    return *this;
  }
  friend basic_string operator+(basic_string a, Char b) { return a += b; }
  friend basic_string operator+(basic_string a, const basic_string& b) { return a += b; }
  bool operator==(const basic_string& other) const {
    return this->size() == other.size() && find(other) == 0;
  }
  size_t find(const basic_string& text) const {
    for (size_t i = 0; i + text.size() <= this->size(); ++i) {
      if (memcmp(this->data() + i, text.data(), text.size() * sizeof(Char)) == 0) return i;
    }
    return ~size_t{0};
  }
  // This erases only from the start.
  void erase(size_t, size_t count) {
    this->assign(this->begin() + count, this->end());
    *this->end() = 0;
  }
};
using string = basic_string<char>;
using wstring = basic_string<wchar_t>;

inline string to_string(long long number) {
  char digits[24];
  return _i64toa(number, digits, 10);
}

struct istringstream {
  explicit istringstream(const string& contents) : text(contents) {}
  string text;
  size_t position = 0;
};

inline bool getline(istringstream& stream, string& line, char end) {
  if (stream.position >= stream.text.size()) return false;
  line = "";
  while (stream.position < stream.text.size()) {
    const char letter = stream.text[stream.position++];
    if (letter == end) break;
    line += letter;
  }
  return true;
}

class exception {
 public:
  exception(const string& message) : message_(message) {}
  const char* what() const { return message_.c_str(); }

 private:
  string message_;
};
struct runtime_error : exception {
  using exception::exception;
};
struct invalid_argument : exception {
  using exception::exception;
};

namespace chrono {
template <class T>
struct duration {
  T count() const { return seconds; }
  duration operator-(duration other) const { return {seconds - other.seconds}; }
  T seconds;
};
struct steady_clock {
  static duration<double> now() { return {static_cast<double>(clock()) / CLOCKS_PER_SEC}; }
};
}  // namespace chrono

}  // namespace std
