#pragma once

#include <typeinfo>

// Each program and library carries a copy of the runtime, and the loader does not join copies that
// are opened separately, as Python's modules are. They are still one device, since all of them keep
// its state here. Only what runs kernels, with its thread-local variables, is each copy's own.
namespace cuweld::emulator {

/// What the first copy to ask under this name has made.
void* find_or_make(const char* name, void* (*make)());

/// The one T of the process, found by its name: two files cannot each have a T of their own. It is
/// never destroyed, since the program's own destructors may still use the device.
template <typename T>
__attribute__((visibility("hidden"))) T& process_wide() {
  static void* const object = find_or_make(typeid(T).name(), []() -> void* { return new T; });
  return *static_cast<T*>(object);
}

}  // namespace cuweld::emulator
