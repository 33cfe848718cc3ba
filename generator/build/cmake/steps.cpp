#include "build/cmake/steps.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "build/cmake/arguments.hpp"
#include "build/cmake/packages.hpp"
#include "build/flags.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// The words of a command line, gathered from properties.
class CommandWords {
 public:
  explicit CommandWords(std::string language = {}) : language_(std::move(language)) {}

  [[nodiscard]] const std::vector<TracedWord>& words() const { return words_; }

  void add(std::string word, Origin origin = {}) { words_.push_back({std::move(word), origin}); }

  /// For a property that holds options as a command line has them.
  void add_options(const Properties& properties, std::string_view name) {
    for (const TracedText& item : items_in(properties, name, language_)) {
      for (const TracedText& word : item.split_at(" \t\r\n")) {
        const std::string text = replace_all(replace_all(word.text(), "\"", ""), "SHELL:", "");
        add(replace_all(text, "LINKER:", "-Wl,"), word.origin());
      }
    }
  }

  /// For a property whose items are each the value of one option.
  void add_values(const Properties& properties, std::string_view name, std::string_view option) {
    for (const TracedText& item : items_in(properties, name, language_)) {
      add(std::string(option) + item.text(), item.origin());
    }
  }

  /// For a property that is on or off. One that is not known may be on.
  void add_switch(const Properties& properties, std::string_view name, const std::string& option) {
    for (const TracedText& item : items_in(properties, name, language_)) {
      if (!is_false_constant(item.text())) {
        add(option, item.origin());
      }
    }
  }

  void add_architectures(const Properties& properties, std::string_view name) {
    for (const TracedText& item : items_in(properties, name, language_)) {
      const bool is_numbered = leading_number(item.text()) > 0;
      const std::string value = is_numbered ? "sm_" + split(item.text(), '-')[0] : item.text();
      if (!is_false_constant(value)) {
        add("-arch=" + value, item.origin());
      }
    }
  }

  /// `prefix` is INTERFACE_ for what a dependency asks of its users.
  void add_compile_settings(const Properties& properties, const std::string& prefix = {}) {
    add_values(properties, prefix + "COMPILE_DEFINITIONS", "-D");
    add_values(properties, prefix + "INCLUDE_DIRECTORIES", "-I");
    add_values(properties, prefix + "PRECOMPILE_HEADERS", "-include=");
    add_options(properties, prefix + "COMPILE_OPTIONS");
    add_options(properties, prefix + "COMPILE_FLAGS");
    add_switch(properties, prefix + "POSITION_INDEPENDENT_CODE", "-fPIC");
    // A feature such as cxx_std_11 is only the least that will do, so it cannot make a standard
    // old.
    for (const TracedText& feature : items_in(properties, prefix + "COMPILE_FEATURES")) {
      const Match newer = search(feature.text(), R"(^(?:cxx|cuda)_std_(17|2\d)$)");
      if (newer && language_ != "C") {
        add("-std=c++" + newer[1], feature.origin());
      }
    }
  }

 private:
  std::string language_;
  std::vector<TracedWord> words_;
};

Program compiler_for(const CMakeTarget& target, const Dependencies& dependencies,
                     Language language) {
  if (language == Language::cuda || language == Language::fortran) {
    return program_named(language == Language::cuda ? "nvcc" : "gfortran");
  }
  if (dependencies.has_gpu_compiler) {
    return program_named("hipcc");
  }
  const std::string variable = fmt::format("CMAKE_{}_COMPILER", cmake_name_of(language));
  for (const TracedText& chosen : items_in(target.directory->properties, variable)) {
    const Program program = program_named(chosen.text());
    if (program.tool == Tool::cxx || program.tool == Tool::other_gpu_compiler) {
      return program;
    }
  }
  return program_named(language == Language::c ? "cc" : "c++");
}

void add_cuda_settings(const CMakeTarget& target, CommandWords& line) {
  // CMake tells nvcc to hand on the flags that it does not know.
  line.add("-forward-unknown-to-host-compiler");
  line.add_switch(target.properties, "CUDA_SEPARABLE_COMPILATION", "-rdc=true");
  if (target.uses_find_cuda) {
    line.add_options(target.properties, "CUDA_NVCC_FLAGS");
    line.add_options(target.directory->properties, "CMAKE_CXX_FLAGS");
    if (target.uses_cuweld) {
      line.add_values(target.properties, "CUDA_STANDARD", "-std=c++");
    }
    return;
  }
  line.add_architectures(target.properties, "CUDA_ARCHITECTURES");
  const bool has_own_standard = !property_in(target.properties, "CUDA_STANDARD").empty();
  line.add_values(target.properties, has_own_standard ? "CUDA_STANDARD" : "CXX_STANDARD",
                  "-std=c++");
}

/// Reads the words into the step's flags, and gives it the first reason for doubt.
Step finished(Step step, const CommandWords& line, const CMakeTarget& target,
              const Dependencies& dependencies) {
  add_flags(line.words(), step);
  locate_paths(step, tree_path);
  for (const Doubt& doubt : {target.doubt, dependencies.doubt, target.directory->doubt}) {
    if (step.doubt.empty()) {
      step.doubt = doubt;
    }
  }
  if (const Flag* const hiding = step.find(hides_flags); hiding != nullptr && step.doubt.empty()) {
    step.doubt = doubt_about(*hiding);
  }
  return step;
}

}  // namespace

Step compile_step(const CMakeTarget& target, const Dependencies& dependencies, Language language,
                  const Properties& own) {
  const std::string name(cmake_name_of(language));
  const Properties& directory = target.directory->properties;
  CommandWords line(name);
  line.add("-c");
  line.add_options(directory, "CMAKE_" + name + "_FLAGS");
  line.add_options(directory, "DEFINITIONS");
  line.add_values(directory, "COMPILE_DEFINITIONS", "-D");
  line.add_values(directory, "INCLUDE_DIRECTORIES", "-I");
  if (language == Language::cuda) {
    add_cuda_settings(target, line);
  } else if (language != Language::fortran) {
    line.add_values(target.properties, name + "_STANDARD",
                    language == Language::c ? "-std=c" : "-std=c++");
  }
  if (target.type == BuildTarget::Type::shared) {
    line.add("-fPIC");
  }
  line.add_compile_settings(target.properties);
  for (const CMakeTarget* used : dependencies.targets) {
    line.add_compile_settings(used->properties, "INTERFACE_");
  }
  if (dependencies.has_toolkit) {
    for (const std::string& folder : split(toolkit_include_folders(), ';')) {
      line.add("-I" + folder);
    }
  }
  line.add_compile_settings(own);
  return finished({BuildSystem::cmake, compiler_for(target, dependencies, language), target.place},
                  line, target, dependencies);
}

Step link_step(const CMakeTarget& target, const Dependencies& dependencies, bool has_kernels) {
  const Properties& directory = target.directory->properties;
  const bool is_program = target.type == BuildTarget::Type::program;
  CommandWords line;
  line.add_options(directory, "CMAKE_C_FLAGS");
  line.add_options(directory, "CMAKE_CXX_FLAGS");
  line.add_options(directory, is_program ? "CMAKE_EXE_LINKER_FLAGS" : "CMAKE_SHARED_LINKER_FLAGS");
  line.add_options(target.properties, "LINK_FLAGS");
  line.add_options(target.properties, "LINK_OPTIONS");
  line.add_values(target.properties, "LINK_DIRECTORIES", "-L");
  for (const CMakeTarget* used : dependencies.targets) {
    line.add_options(used->properties, "INTERFACE_LINK_OPTIONS");
    line.add_values(used->properties, "INTERFACE_LINK_DIRECTORIES", "-L");
  }
  if (!is_program) {
    line.add("-shared");
  }
  // This stands for all its objects, which come after those flags and before the libraries.
  line.add(fmt::format("{}/objects.o", binary_root));
  for (const TracedWord& word : dependencies.words) {
    line.add(word.text, word.origin);
  }
  if (has_kernels || dependencies.has_toolkit) {
    line.add(fmt::format("-L{}/lib64", usual_toolkit));
  }
  if (has_kernels) {
    line.add(found_library("cudart"));
    // FindCUDA's own rules aside, CMake also links with the flags that it compiles kernels with.
    CommandWords for_nvcc;
    for_nvcc.add_options(directory, "CMAKE_CUDA_FLAGS");
    for (const TracedWord& word : for_nvcc.words()) {
      if (read_argument(word.text, Tool::nvcc).role == Role::library) {
        line.add(word.text, word.origin);
      }
    }
  }
  const Place& place = target.link_place.is_in_tree() ? target.link_place : target.place;
  return finished({BuildSystem::cmake, program_named("c++"), place}, line, target, dependencies);
}

std::vector<TracedWord> directory_words(const CMakeDirectory& directory) {
  CommandWords line("CUDA");
  line.add("-forward-unknown-to-host-compiler");
  line.add_options(directory.properties, "CMAKE_CUDA_FLAGS");
  line.add_options(directory.properties, "CUDA_NVCC_FLAGS");
  line.add_architectures(directory.properties, "CMAKE_CUDA_ARCHITECTURES");
  return line.words();
}

}  // namespace cuweld
