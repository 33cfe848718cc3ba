#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "kernel/fortran_types.hpp"
#include "scaffold/project_edits.hpp"

namespace cuweld {

/// A kernel's Fortran module, and the modules that it needs: the runtime's, the one for device
/// arrays, and one for each derived type. Those that the project has are used as they are.
class FortranModules {
 public:
  /// `target` is the one that gets them.
  FortranModules(const NewKernel& kernel, const ChosenTarget& target);

  [[nodiscard]] const FortranTypes& types() const { return types_; }
  /// What the templates know as `fortran`.
  [[nodiscard]] nlohmann::json describe() const;
  /// The files of templates/kernel to render.
  [[nodiscard]] std::vector<std::string> parts() const;
  /// Every file that a program needs in order to use the kernel's module.
  [[nodiscard]] const std::vector<std::string>& sources() const { return sources_; }

  /// For each derived type that has changed in C since its module was written.
  [[nodiscard]] const std::vector<std::string>& notes() const { return notes_; }

  void write(const FileSet& rendered, Plan& plan, ProjectEdits& edits) const;

 private:
  struct NewFile {
    std::string part;
    std::string path;
  };
  struct TypeModule {
    const DerivedType* type;
    std::string module;
    bool is_new;
    /// If not, it is the user's, and has much else that the kernel's module should not pass on.
    bool is_ours;
  };

  [[nodiscard]] const SourceFile* file_with_module(const std::string& module) const;
  void use_file(const SourceFile& file);
  void need_module(const std::string& module, const std::string& part);
  void place_type(const DerivedType& type);

  const NewKernel& kernel_;
  const ChosenTarget& target_;
  std::string id_;
  FortranTypes types_;
  bool has_device_arrays_ = false;
  std::vector<TypeModule> type_modules_;
  std::vector<NewFile> new_files_;
  std::vector<std::string> sources_;
  std::vector<std::string> notes_;
};

}  // namespace cuweld
