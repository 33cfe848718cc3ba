// Arrays whose number type is chosen as the program runs, so that one test serves every type.
#pragma once

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <unistd.h>

#include <cmath>
#include <initializer_list>

#include "common.cuh"

struct Type {
  const char* name;
  cudaDataType code;
  int part_bytes;
  int parts;
};

constexpr Type S{"S", CUDA_R_32F, 4, 1}, D{"D", CUDA_R_64F, 8, 1};
constexpr Type C{"C", CUDA_C_32F, 4, 2}, Z{"Z", CUDA_C_64F, 8, 2};
constexpr Type H{"H", CUDA_R_16F, 2, 1}, B{"B", CUDA_R_16BF, 2, 1};
constexpr Type I8{"I8", CUDA_R_8I, 1, 1}, I32{"I32", CUDA_R_32I, 4, 1}, C8{"C8", CUDA_C_8I, 1, 2};

inline Type real_of(Type type) {
  if (type.parts == 1) return type;
  return type.part_bytes == 4 ? S : D;
}

// Converts to whichever pointer a routine takes.
struct Pointer {
  void* address;
  template <typename T>
  operator T*() const {
    return static_cast<T*>(address);
  }
};

// In managed memory, so it serves as a scalar in both pointer modes.
class Numbers {
 public:
  // Each is 1 or 2, times 1, -1, i or -i. Sums, products and quotients of a few are exact in any
  // order.
  Numbers(Type type, int count, unsigned seed) : type_(type), parts_(count * type.parts) {
    OK(cudaMallocManaged(&data_, parts_ * type.part_bytes));
    refill(seed);
  }
  Numbers(Type type, std::initializer_list<double> parts)
      : Numbers(type, parts.size() / type.parts, 0) {
    for (int i = 0; i < parts_; ++i) set(i, parts.begin()[i]);
  }
  ~Numbers() { cudaFree(data_); }
  Numbers(const Numbers&) = delete;

  template <typename T>
  operator T*() const {
    return reinterpret_cast<T*>(data_);
  }
  Pointer from(int first) const { return {data_ + first * type_.parts * type_.part_bytes}; }

  void refill(unsigned seed) {
    for (int i = 0; i < parts_; ++i) {
      const unsigned bits = scramble(seed * 100003 + i / type_.parts);
      const bool is_this_part = i % type_.parts == (bits >> 2) % type_.parts;
      set(i, is_this_part ? (bits & 1 ? 1 : 2) * (bits & 2 ? 1 : -1) : 0);
    }
  }

  void fill(double value) {
    for (int i = 0; i < parts_; ++i) set(i, value);
  }

  // Waits, and adds the values to a hash.
  void add_to(unsigned& hash) const {
    finish();
    for (int i = 0; i < parts_; ++i) {
      hash = scramble(hash + (std::isfinite(get(i)) ? unsigned(std::llround(get(i) * 1024)) : 7));
    }
  }

  // Waits, and prints the values to three places.
  void print(const char* title) const {
    finish();
    printf("%s %s:", type_.name, title);
    for (int i = 0; i < parts_; ++i) {
      printf(" %.7g", std::isnan(get(i)) ? NAN : std::round(get(i) * 1000) / 1000 + 0.0);
    }
    printf("\n");
  }

 private:
  template <typename T>
  T& at(int i) const {
    return reinterpret_cast<T*>(data_)[i];
  }

  double get(int i) const {
    if (type_.code == CUDA_R_16F) return float(at<__half>(i));
    if (type_.code == CUDA_R_16BF) return float(at<__nv_bfloat16>(i));
    if (type_.code == CUDA_R_32I) return at<int>(i);
    if (type_.part_bytes == 1) return at<signed char>(i);
    return type_.part_bytes == 4 ? at<float>(i) : at<double>(i);
  }

  void set(int i, double value) {
    if (type_.code == CUDA_R_16F) {
      at<__half>(i) = float(value);
    } else if (type_.code == CUDA_R_16BF) {
      at<__nv_bfloat16>(i) = float(value);
    } else if (type_.code == CUDA_R_32I) {
      at<int>(i) = value;
    } else if (type_.part_bytes == 1) {
      at<signed char>(i) = value;
    } else if (type_.part_bytes == 4) {
      at<float>(i) = value;
    } else {
      at<double>(i) = value;
    }
  }

  Type type_;
  int parts_;
  char* data_;
};

// A list of the two matrices of a batch, the later one first.
class List {
 public:
  List(const Numbers& all, int stride) : addresses_(2) {
    addresses_.get()[0] = all.from(stride).address;
    addresses_.get()[1] = all.from(0).address;
  }
  template <typename T>
  operator T*() const {
    return static_cast<T*>(static_cast<void*>(addresses_.get()));
  }

 private:
  Results<void*> addresses_;
};

// Makes a call with standard output turned away, since the libraries complain of arguments there.
template <typename Call>
int quietly(Call call) {
  fflush(stdout);
  const int output = dup(1);
  dup2(2, 1);
  const int status = call();
  fflush(stdout);
  dup2(output, 1);
  close(output);
  return status;
}
#define QUIETLY(...) quietly([&] { return int(__VA_ARGS__); })

// Prints a call and its status.
#define STATUS(...) printf("%s: %d\n", #__VA_ARGS__, QUIETLY(__VA_ARGS__))
