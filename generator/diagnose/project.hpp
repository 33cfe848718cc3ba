#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "diagnose/finding.hpp"
#include "source/build_scripts.hpp"
#include "source/compilers.hpp"
#include "source/source_tree.hpp"

namespace cuweld {

/// `items`, or none, for a loop.
template <typename T>
std::span<const T> only_if(bool condition, const std::vector<T>& items) {
  return {items.data(), condition ? items.size() : 0};
}

/// A compiler's command line in a script or a Makefile.
struct Invocation {
  const SourceFile* file = nullptr;
  Tool tool = Tool::none;
  unsigned line = 0;
  bool is_conditional = false;
  /// Some of it could not be worked out, so what seems to be missing may be there.
  bool has_unknowns = false;
  /// Flags, each joined with its value: -lm, -arch=sm_80.
  std::vector<ScriptWord> flags = {};
  /// How many flags come before the last input.
  std::size_t flags_before_inputs = 0;
  std::vector<std::string> inputs = {};
  std::string output = {};

  [[nodiscard]] const ScriptWord* flag(std::string_view expression) const;
  [[nodiscard]] bool lacks(std::string_view expression) const {
    return !has_unknowns && flag(expression) == nullptr;
  }
  [[nodiscard]] bool links() const {
    return tool != Tool::archiver && flag(compile_only) == nullptr && !inputs.empty();
  }
  [[nodiscard]] Place place() const { return {file, line}; }

  static constexpr std::string_view compile_only =
      R"(^-(c|dc|dw|dlink|E|S|M|MM|lib|ptx|cubin|fatbin|cuda|fsyntax-only|-compile|-device-\w+|-lib|-ptx|-cubin|-fatbin)$)";
};

/// A source that goes into a link, and the command that compiled it, if that is known.
struct Linked {
  const SourceFile* source;
  const Invocation* compile;
};

/// A source tree, and what its build files say of it.
class Project : public SourceTree {
 public:
  using SourceTree::SourceTree;

  [[nodiscard]] const std::vector<Invocation>& invocations() const;
  [[nodiscard]] const std::vector<const SourceFile*>& sources_of(const Invocation& command) const;
  [[nodiscard]] const std::vector<Linked>& linked_by(const Invocation& command) const;

  /// The first line of a build file that matches, outside comments.
  [[nodiscard]] Place in_build_files(const std::string& expression) const;
  [[nodiscard]] bool build_mentions(const std::string& expression) const {
    return in_build_files(expression).file != nullptr;
  }

  /// Where a flag for this source, or else for any source of this tool, would go.
  [[nodiscard]] Place compile_place(const SourceFile* source, Tool tool = Tool::nvcc) const;
  [[nodiscard]] Place link_place() const;
  [[nodiscard]] Place place_of(const Invocation& command, const ScriptWord& word) const;
  /// A CMake target's target_link_libraries, or else the command that makes it.
  [[nodiscard]] Place cmake_link_of(const std::string& target) const;

  /// The add_executable, add_library or target_sources that lists a file.
  [[nodiscard]] Place cmake_listing(const SourceFile& source) const;
  /// Built by CMake alone, with no package or module that could bring flags unseen.
  [[nodiscard]] bool is_plain_cmake() const;

  /// Whether gcc or g++ compiles this file by itself, and in the language of its ending.
  [[nodiscard]] bool is_host_source(const SourceFile& file) const;
  /// Calls `visit` once for each file that a source of this kind is sure to include, itself too.
  void for_each_host_file(
      FileKind kind,
      const std::function<void(const SourceFile& source, const SourceFile& file)>& visit) const;

  [[nodiscard]] bool has_code() const;
  [[nodiscard]] bool uses_cuda() const;

 private:
  void add_linked(const Invocation& command, std::vector<Linked>& linked, int depth) const;

  mutable std::optional<std::vector<Invocation>> invocations_;
  mutable std::map<const Invocation*, std::vector<const SourceFile*>> sources_;
  mutable std::map<const Invocation*, std::vector<Linked>> linked_;
  mutable std::map<std::string, Place> searches_;
  mutable std::optional<std::map<const SourceFile*, Place>> listings_;
};

/// The first include, in `file` or what it is sure to include, that is outside the project and
/// matches.
const Include* external_include(const SourceFile& file, std::string_view expression);

/// Whether nothing that `source` includes can declare the runtime.
bool lacks_runtime_header(const SourceFile& source);

inline constexpr std::string_view toolkit_headers =
    R"(^(cuda|cuda_runtime|cuda_runtime_api|cuda_fp16|cuda_bf16|cuda_profiler_api|cublas|cublas_v2|cublasLt|cufft|curand|curand_kernel|cusparse|cusparse_v2|cusolver\w+|cuComplex|npp\w*|nvrtc|nvml|vector_types|vector_functions|driver_types|builtin_types|device_launch_parameters|cooperative_groups|crt/host_\w+)\.h$)";
inline constexpr std::string_view cccl_headers = R"(^(thrust|cub|cuda|nv)/(?!cuda))";

}  // namespace cuweld
