#pragma once

#include <map>
#include <memory>
#include <mutex>

namespace cuweld::emulator {

/// The objects of one type that the program holds handles to. A handle is the object's address.
template <typename T>
class Handles {
 public:
  static T* create(T value) {
    auto object = std::make_unique<T>(std::move(value));
    T* const handle = object.get();
    const std::scoped_lock lock(all().mutex_);
    all().objects_[handle] = std::move(object);
    return handle;
  }

  static bool is_valid(const T* handle) {
    const std::scoped_lock lock(all().mutex_);
    return all().objects_.contains(handle);
  }

  static bool destroy(const T* handle) {
    const std::scoped_lock lock(all().mutex_);
    return all().objects_.erase(handle) != 0;
  }

 private:
  static Handles& all() {
    static auto* const handles = new Handles;
    return *handles;
  }

  std::mutex mutex_;
  std::map<const T*, std::unique_ptr<T>> objects_;
};

}  // namespace cuweld::emulator
