#include "support/shared_library.hpp"

#include <uv.h>

namespace cuweld {

SharedLibrary::SharedLibrary(const std::string& name) {
  uv_lib_t library{};
  if (uv_dlopen(name.c_str(), &library) == 0) {
    handle_ = library.handle;
  } else {
    uv_dlclose(&library);
  }
}

void* SharedLibrary::address_of(const char* name) const {
  uv_lib_t library{};
  library.handle = static_cast<decltype(library.handle)>(handle_);
  void* address = nullptr;
  if (is_loaded() && uv_dlsym(&library, name, &address) != 0) {
    library.handle = nullptr;
    uv_dlclose(&library);
  }
  return address;
}

}  // namespace cuweld
