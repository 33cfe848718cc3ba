#pragma once

#include <string>

namespace cuweld {

/// A library that is looked for only when it is needed. It stays loaded until the program ends.
class SharedLibrary {
 public:
  explicit SharedLibrary(const std::string& name);

  [[nodiscard]] bool is_loaded() const { return handle_ != nullptr; }

  /// Null where the library or the function is missing.
  template <typename Function>
  [[nodiscard]] Function* find(const char* name) const {
    return reinterpret_cast<Function*>(address_of(name));
  }

 private:
  [[nodiscard]] void* address_of(const char* name) const;

  void* handle_ = nullptr;
};

}  // namespace cuweld
