#pragma once

#include <set>
#include <string>
#include <vector>

#include "cuda/host_only.hpp"
#include "source/conditions.hpp"

// What a C, C++ or CUDA file declares and uses, without preprocessing it. Views point into its
// text.
namespace cuweld {

/// A piece of the text, and when it is compiled.
struct Mention {
  std::string_view text;
  unsigned line = 0;
  Condition condition = {};
};

struct Include : Mention {
  bool is_angled = false;
  bool is_in_extern_c = false;

  /// The header's name with the quotes or angle brackets around it.
  [[nodiscard]] std::string_view with_brackets() const {
    return {text.data() - 1, text.size() + 2};
  }
};

struct Parameter {
  std::string type;
  std::string name;
};

/// object.name(), object->name() or object::name()
struct ScopedCall : Mention {
  std::string_view object;
};

enum class Linkage { cxx, c, unknown };

/// A declaration or definition, whose `text` is its name.
struct Function : Mention {
  /// The class or namespace that it belongs to.
  std::string owner;
  /// What comes before the name: specifiers and the result's type.
  std::string head;
  std::vector<Parameter> parameters;
  std::vector<std::string> template_parameters;
  std::vector<Mention> calls;
  std::vector<ScopedCall> scoped_calls;
  unsigned last_line = 0;
  Linkage linkage = Linkage::cxx;
  bool has_body = false;
  bool is_template = false;
  /// Static, inline or in an unnamed namespace: no other file links to it, or clashes with it.
  bool is_local = false;
  bool is_kernel = false;
  bool is_device = false;
  bool is_host = true;
  /// Its head has a word that may be a macro for any specifier.
  bool has_macro = false;
};

/// `template void f<int>(int*);` or `template class C<int>;`, or a specialisation.
struct Instantiation : Mention {
  /// All of it, on one line.
  std::string code;
  unsigned last_line = 0;
};

/// A name that device code uses, and that the standard libraries have only for the host.
struct HostOnlyUse : Mention {
  const HostOnlyName* name = nullptr;
  /// An index into Outline::functions.
  std::size_t function = 0;
  /// It is written with std::.
  bool is_qualified = false;
};

struct Outline {
  std::vector<Include> includes;
  std::vector<Function> functions;
  std::vector<Instantiation> instantiations;
  /// Variables outside functions, and the macros that it defines.
  std::set<std::string_view> names;
  /// The same without the members of classes.
  std::set<std::string_view> outer_names;
  /// Variables that it defines for other files, and extern device variables that it declares.
  std::vector<std::string_view> variables;
  std::vector<std::string_view> extern_device_variables;
  /// Words that belong to CUDA, each time they are used, in code and in macros.
  std::vector<Mention> cuda_words;
  /// The kernel's name for each launch.
  std::vector<Mention> launches;
  std::vector<Mention> device_lambdas;
  /// __device__ and __constant__ variables that other files can see.
  std::vector<Mention> device_variables;
  std::vector<HostOnlyUse> host_only_uses;
  /// The classes and enumerations that it defines.
  std::vector<std::string_view> types;
  /// What C would not accept; `text` says what it is.
  std::vector<Mention> cxx_features;
  /// It uses macros where declarations go, so it may declare more than is seen here.
  bool has_opaque_macros = false;
  bool uses_namespace_std = false;

  [[nodiscard]] bool has_main() const;
};

Outline read_outline(std::string_view text);

}  // namespace cuweld
