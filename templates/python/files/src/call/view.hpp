// Where an array's elements lie, as DLPack describes it. `cuweld update` keeps this file current.
#pragma once

#include <cstdint>

#include "dtype.hpp"

class View {
 public:
  // One that is not valid.
  View() = default;

  // The description points into its array, which must outlive the view.
  explicit View(const nb::dlpack::dltensor& tensor) : tensor_(tensor), is_valid_(true) {}

  // From an array or a DLPack capsule. It is not valid unless the elements are numbers.
  explicit View(nb::handle source) : is_valid_(nb::try_cast(source, owner_, false)) {
    if (!is_valid_) return;
    tensor_.data = const_cast<void*>(owner_.data());
    tensor_.device = {owner_.device_type(), owner_.device_id()};
    tensor_.ndim = static_cast<int32_t>(owner_.ndim());
    tensor_.dtype = owner_.dtype();
    tensor_.shape = const_cast<int64_t*>(owner_.shape_ptr());
    tensor_.strides = const_cast<int64_t*>(owner_.stride_ptr());
  }

  bool is_valid() const { return is_valid_; }
  void* data() const { return static_cast<char*>(tensor_.data) + tensor_.byte_offset; }
  Dtype dtype() const { return tensor_.dtype; }
  int device_type() const { return tensor_.device.device_type; }
  int device_id() const { return tensor_.device.device_id; }
  size_t ndim() const { return static_cast<size_t>(tensor_.ndim); }
  const int64_t* shape_ptr() const { return tensor_.shape; }
  // In elements.
  int64_t stride(size_t axis) const { return tensor_.strides[axis]; }

  size_t size() const {
    size_t elements = 1;
    for (size_t axis = 0; axis < ndim(); ++axis) {
      elements *= static_cast<size_t>(tensor_.shape[axis]);
    }
    return elements;
  }
  size_t nbytes() const { return size() * (tensor_.dtype.bits / 8); }

 private:
  nb::ndarray<nb::ro> owner_;
  nb::dlpack::dltensor tensor_;
  bool is_valid_ = false;
};
