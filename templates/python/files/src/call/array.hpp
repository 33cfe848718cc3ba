// An argument that is an array. `cuweld update` keeps this file current.
#pragma once

#include <cuda_runtime_api.h>

#include <algorithm>
#include <initializer_list>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "libraries.hpp"

// As Python writes a shape: (3, 4), or (3,).
inline std::string shape_text(const int64_t* extents, size_t rank) {
  std::string text = "(";
  for (size_t axis = 0; axis < rank; ++axis) {
    text += (axis == 0 ? "" : ", ") + std::to_string(extents[axis]);
  }
  return text + (rank == 1 ? ",)" : ")");
}

inline std::string type_name_of(nb::handle object) {
  return nb::str(nb::object(object.type().attr("__name__"))).c_str();
}

class Array {
 public:
  // `shape` is as the declaration has it, such as "[m][n]". If it is empty, any shape will do.
  Array(const char* name, std::string_view shape, bool is_written)
      : name_(name), declared_shape_(shape), is_written_(is_written) {}

  const char* name() const { return name_; }
  // False for an output that was left out, until it is allocated.
  bool is_present() const { return object_.is_valid(); }
  int64_t extent(size_t axis) const { return view_.shape_ptr()[axis]; }

  // Raises ValueError if the array has another shape. One that was left out gets this one.
  void expect(std::initializer_list<int64_t> extents) {
    const auto wanted = [&] {
      return name_ + (" must have shape " + std::string(declared_shape_)) + " = " +
             shape_text(extents.begin(), extents.size());
    };
    if (std::min(extents) < 0) throw std::invalid_argument(wanted() + ", and no array can");
    if (!is_present()) {
      new_shape_ = extents;
    } else if (!std::equal(extents.begin(), extents.end(), view_.shape_ptr())) {
      throw std::invalid_argument(wanted() + ", not " + shape());
    }
  }

 private:
  friend class Call;

  struct Free {
    void operator()(void* memory) const { cudaFree(memory); }
  };

  // Raises TypeError or ValueError unless a kernel could use the object.
  void take(nb::handle object) {
    library_ = library_of(object);
    if (library_ == Library::none) {
      const std::string wanted = " must be a PyTorch, CuPy or NumPy array, not ";
      throw nb::type_error((name_ + wanted + type_name_of(object)).c_str());
    }
    object_ = nb::borrow(object);
    try {
      view_ = view_of(library_, object);
    } catch (const nb::python_error& error) {
      const std::string reason = nb::str(error.value()).c_str();
      const char* const hint =
          library_ == Library::pytorch ? "; under torch.vmap, call the operator in torch.ops" : "";
      // PyTorch puts a C++ stack trace after the first line.
      const std::string first_line = reason.substr(0, reason.find('\n'));
      refuse("must be a dense array in CPU or GPU memory: " + first_line + hint);
    }
    if (!view_.is_valid()) {
      const std::string dtype = nb::str(nb::getattr(object, "dtype", nb::none())).c_str();
      const std::string wanted = " must be a PyTorch, CuPy or NumPy array of numbers, not of ";
      throw nb::type_error((name_ + wanted + dtype).c_str());
    }
    if (!is_on_gpu() && !is_on_host()) refuse("must be on a CUDA device or on the CPU");
    if (view_.data() == nullptr && view_.size() > 0) refuse("has no memory");
  }

  void require_declared_rank() const {
    const size_t rank = std::count(declared_shape_.begin(), declared_shape_.end(), '[');
    if (rank != 0 && rank != view_.ndim()) {
      refuse(
          "must have shape " + std::string(declared_shape_) + ", which has " +
          std::to_string(rank) + (rank == 1 ? " dimension" : " dimensions") + ", not " + shape());
    }
  }

  [[noreturn]] void refuse(const std::string& reason) const {
    throw std::invalid_argument(name_ + (" " + reason));
  }

  std::string shape() const { return shape_text(view_.shape_ptr(), view_.ndim()); }

  bool is_on_gpu() const {
    const int device = view_.device_type();
    return device == nb::device::cuda::value || device == nb::device::cuda_managed::value;
  }
  bool is_on_host() const {
    const int device = view_.device_type();
    return device == nb::device::cpu::value || device == nb::device::cuda_host::value;
  }
  // -1 for the host.
  int device() const { return is_on_gpu() ? view_.device_id() : -1; }
  std::string device_name() const {
    return is_on_gpu() ? "cuda:" + std::to_string(device()) : "the CPU";
  }

  // Whether a kernel can take its memory as it is.
  bool is_flat() const {
    int64_t step = 1;
    for (size_t axis = view_.ndim(); axis-- > 0; step *= extent(axis)) {
      if (extent(axis) > 1 && view_.stride(axis) != step) return view_.size() == 0;
    }
    return !has_hidden_sign(library_, object_, view_);
  }

  // Both must be flat.
  bool overlaps(const Array& other) const {
    const auto start = reinterpret_cast<std::uintptr_t>(view_.data());
    const auto its_start = reinterpret_cast<std::uintptr_t>(other.view_.data());
    return std::max(start, its_start) <
           std::min(start + view_.nbytes(), its_start + other.view_.nbytes());
  }

  const char* name_;
  std::string_view declared_shape_;
  bool is_written_;
  // The kernel sets every element, so a new array need not be zeroed.
  bool is_overwritten_ = false;
  bool is_new_ = false;
  std::vector<int64_t> new_shape_;
  // What each version of the kernel takes.
  std::vector<Dtype> dtypes_;
  Library library_ = Library::none;
  nb::object object_;
  View view_;
  // What the kernel gets. For an array on the host, that is the copy.
  void* device_data_ = nullptr;
  std::unique_ptr<void, Free> device_copy_;
};
