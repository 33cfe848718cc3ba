#pragma once

#include <string>

#include "scaffold/project_edits.hpp"

// The C++ side of a Python project: the file with NB_MODULE.
namespace cuweld {

struct PythonModule {
  /// The file with NB_MODULE, or null.
  const SourceFile* file = nullptr;
  /// What that macro calls the module.
  std::string variable = "module";
};

PythonModule find_python_module(const SourceTree& tree);

bool is_bound_in_python(const SourceTree& tree, const std::string& name);

/// `include` is the kernel's header, and `binding` goes at the end of the module.
void add_python_binding(const SourceTree& tree, const std::string& include,
                        const std::string& binding, ProjectEdits& edits);

}  // namespace cuweld
