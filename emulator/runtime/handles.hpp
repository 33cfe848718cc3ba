#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <utility>

#include "runtime/process_wide.hpp"

namespace cuweld::emulator {

/// The objects of one type that the program owns, through handles. A handle is the object's
/// address.
template <typename T>
class Handles {
 public:
  static T* create(T&& value) { return adopt(std::make_shared<T>(std::move(value))); }

  /// For a T that cannot be moved.
  template <typename... Argument>
  static T* create(Argument&&... argument) {
    return adopt(std::make_shared<T>(std::forward<Argument>(argument)...));
  }

  static T* adopt(const std::shared_ptr<T>& object) {
    const std::scoped_lock lock(all().mutex_);
    all().objects_[object.get()] = object;
    return object.get();
  }

  /// Keeps the object alive even if the program destroys it. Null for a handle that is not valid.
  static std::shared_ptr<T> share(const T* handle) {
    const std::scoped_lock lock(all().mutex_);
    const auto found = all().objects_.find(handle);
    return found != all().objects_.end() ? found->second : nullptr;
  }

  static bool is_valid(const T* handle) { return share(handle) != nullptr; }

  static bool destroy(const T* handle) {
    // A destructor may call the program, so it runs after the lock is released.
    const std::shared_ptr<T> last_owner = share(handle);
    const std::scoped_lock lock(all().mutex_);
    return all().objects_.erase(handle) != 0;
  }

  static void destroy_all() {
    Table destroyed;
    const std::scoped_lock lock(all().mutex_);
    destroyed.swap(all().objects_);
  }

 private:
  using Table = std::map<const T*, std::shared_ptr<T>>;
  static Handles& all() { return process_wide<Handles>(); }

  std::mutex mutex_;
  Table objects_;
};

/// The base of a T that the program has handles to and need not own, such as a graph's node. A
/// handle is valid while its object lives.
template <typename T>
class Tracked {
 public:
  static bool exists(const T* handle) {
    auto& all = process_wide<All>();
    const std::scoped_lock lock(all.mutex);
    return all.objects.contains(handle);
  }

  Tracked(const Tracked&) = delete;
  Tracked& operator=(const Tracked&) = delete;

 private:
  friend T;
  struct All {
    std::mutex mutex;
    std::set<const Tracked*> objects;
  };

  Tracked() {
    auto& all = process_wide<All>();
    const std::scoped_lock lock(all.mutex);
    all.objects.insert(this);
  }
  ~Tracked() {
    auto& all = process_wide<All>();
    const std::scoped_lock lock(all.mutex);
    all.objects.erase(this);
  }
};

}  // namespace cuweld::emulator
