#include "scaffold/add_kernel.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "scaffold/cmake_targets.hpp"
#include "scaffold/manifest.hpp"
#include "scaffold/templates.hpp"
#include "source/global_names.hpp"
#include "support/edits.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

using Json = nlohmann::json;

constexpr std::string_view python_keywords =
    "as assert def del elif except finally from global import in is lambda nonlocal pass raise "
    "with yield async await None True False";

Json describe_parameters(const std::vector<Parameter>& parameters,
                         const std::vector<std::string>& extents) {
  Json list = Json::array();
  for (const Parameter& parameter : parameters) {
    const CType type = read_c_type(parameter.type);
    const std::string number =
        type.number != nullptr ? type.number->in_fortran() : "integer(c_long_long)";
    list.push_back(
        {{"name", parameter.name},
         {"python_name", parameter.name + (is_listed(parameter.name, python_keywords) ? "_" : "")},
         {"type", parameter.type},
         {"base", type.base},
         {"is_pointer", type.pointers > 0},
         {"is_const", type.is_const},
         {"is_extent", std::ranges::find(extents, parameter.name) != extents.end()},
         {"fortran", type.pointers > 0 ? "type(c_ptr)" : number},
         {"family", number.substr(0, number.find('('))},
         {"bytes", type.number != nullptr ? type.number->bytes : 8}});
  }
  return list;
}

class KernelAdder {
 public:
  KernelAdder(const fs::path& project, const KernelDeclaration& kernel)
      : manifest_(read_manifest(project)),
        tree_(project),
        targets_(list_targets(tree_)),
        kernel_(kernel),
        result_{{project}, {}, {}} {}

  AddedKernel add(const std::string& wanted, bool starts_tests) {
    choose_target(wanted);
    choose_languages();
    choose_paths();
    if (tests_file_ == nullptr && starts_tests) {
      tests_file_ = tree_.at("CMakeLists.txt");
    }
    require_unused_name();
    FileSet parts = render_parts("kernel", describe());
    add_file(result_.source, parts["kernel.cu"]);
    add_file(header_, parts["wrapper.h"]);
    list_source(target_, target_name_, result_.source);
    if (target_ != nullptr &&
        !matches(target_->file->text(), R"((?i)cuweld_use_cuda\s*\(\s*"?\Q)" +
                                            std::string(target_->command->value(0)) +
                                            R"(\E["\s)])")) {
      change(*target_->file)
          .insert_after(target_->command->text,
                        target_->file->saved.with_line_ends(fmt::format(
                            "\ncuweld_use_cuda({})", target_->command->arguments[0].text)));
    }
    if (has_fortran_) {
      const std::string path =
          (fs::path(result_.source).parent_path() / (kernel_.name + "_kernel.f90"))
              .generic_string();
      add_file(path, parts["interface.f90"]);
      list_source(fortran_target_, fortran_target_name(), path);
    }
    if (manifest_.kind == "python") {
      add_binding(parts);
    } else if (tests_file_ != nullptr) {
      add_file((tests_file_->folder() / test_name()).generic_string(),
               parts[manifest_.kind == "fortran" ? "test.f90" : "test.c"]);
      const bool is_first =
          !is_generated() && !matches(tests_file_->text(), "(?i)add_test|enable_testing");
      add_test((is_first ? "enable_testing()\n" : "") + parts["test.cmake"]);
    }
    result_.has_test = tests_file_ != nullptr || manifest_.kind == "python";
    for (const auto& [file, edits] : edits_) {
      result_.plan.put(file->path, file->saved.encode(edits.result()));
    }
    return std::move(result_);
  }

 private:
  [[nodiscard]] bool is_generated() const {
    return is_listed(manifest_.kind, "c cpp fortran library python mpi");
  }
  [[nodiscard]] std::string fortran_target_name() const {
    return fortran_target_ != nullptr ? fortran_target_->name : manifest_.name + "_fortran";
  }
  [[nodiscard]] std::string test_name() const {
    return "test_" + kernel_.name +
           (manifest_.kind == "fortran" ? ".f90"
            : is_cxx_ || !has_c_        ? ".cpp"
                                        : ".c");
  }

  [[nodiscard]] const TargetDefinition* find_target(const std::string& name) const {
    const auto found = std::ranges::find(targets_, name, &TargetDefinition::name);
    return found != targets_.end() ? &*found : nullptr;
  }

  [[nodiscard]] std::string obvious_target(const std::vector<std::string>& all,
                                           const std::vector<std::string>& with_kernels) const {
    std::string usual = manifest_.name + (manifest_.kind == "library" ? "" : "_kernels");
    if (is_generated() && (find_target(usual) != nullptr || with_kernels.size() != 1)) {
      return usual;
    }
    return all.size() == 1                                           ? all[0]
           : with_kernels.size() == 1 && manifest_.kind != "adopted" ? with_kernels[0]
                                                                     : "";
  }

  void choose_target(const std::string& wanted) {
    std::vector<std::string> all;
    std::vector<std::string> with_kernels;
    for (const TargetDefinition& target : targets_) {
      if (!matches(target.file->path, "^(tests?|bench)/") && !target.name.starts_with("test_") &&
          !target.name.ends_with("_test")) {
        all.push_back(target.name);
        with_kernels.insert(with_kernels.end(), target.source_like(R"(\.cu$)") ? 1 : 0,
                            target.name);
      }
    }
    target_name_ = wanted.empty() ? obvious_target(all, with_kernels) : wanted;
    target_ = find_target(target_name_);
    const bool is_unknown = !wanted.empty() && target_ == nullptr &&
                            std::ranges::none_of(tree_.files(), [&](const SourceFile& file) {
                              return file.kind == FileKind::cmake && contains(file.text(), wanted);
                            });
    if (target_name_.empty() || is_unknown || !matches(target_name_, R"(^[\w.+-]+\z)")) {
      throw Error(wanted.empty() ? "it is not clear which target should have the kernel"
                                 : fmt::format("there is no target called '{}'", wanted),
                  fmt::format("choose one with --target: {}", fmt::join(all, ", ")));
    }
  }

  void choose_languages() {
    const auto has = [&](FileKind kind) {
      return std::ranges::find(tree_.files(), kind, &SourceFile::kind) != tree_.files().end();
    };
    has_c_ = has(FileKind::c) && manifest_.kind != "cpp";
    const bool is_in_fortran = target_ != nullptr && target_->source_like(R"((?i)\.(f\d*|for)$)");
    fortran_target_ = is_in_fortran ? target_ : find_target(manifest_.name + "_fortran");
    for (const TargetDefinition& target : targets_) {
      fortran_target_ = fortran_target_ == nullptr && manifest_.kind == "sample" &&
                                target.source_like(R"(\.f90$)")
                            ? &target
                            : fortran_target_;
    }
    has_fortran_ = fortran_target_ != nullptr || manifest_.kind == "fortran";
    is_cxx_ = manifest_.kind == "cpp" || (!is_generated() && !has_c_ && !has_fortran_);
  }

  void choose_paths() {
    const std::optional<fs::path> beside = target_ == nullptr ? std::nullopt
                                           : target_->source_like(R"(\.cu$)")
                                               ? target_->source_like(R"(\.cu$)")
                                               : target_->source_like(R"(\.\w+$)");
    const fs::path folder = beside               ? beside->parent_path()
                            : is_generated()     ? "src"
                            : target_ != nullptr ? target_->folder()
                                                 : "";
    const std::string header_name = kernel_.name + (is_cxx_ ? ".hpp" : ".h");
    result_.source = (folder / (kernel_.name + ".cu")).generic_string();
    include_ = is_generated() ? manifest_.name + "/" + header_name : header_name;
    header_ =
        ((is_generated() || manifest_.kind == "sample" ? "include" : folder) / fs::path(include_))
            .generic_string();

    tests_file_ = is_generated() ? tree_.at("tests/CMakeLists.txt") : nullptr;
    for (const SourceFile& file : tree_.files()) {
      tests_file_ = tests_file_ == nullptr && file.path.ends_with("CMakeLists.txt") &&
                            matches(file.text(), R"((?im)^\s*(cuweld_)?add_test\s*\()")
                        ? &file
                        : tests_file_;
    }
  }

  /// A generated project's symbols start with its name. In any other, the user's name stands.
  [[nodiscard]] std::string wrapper() const {
    return is_generated() && !is_cxx_ ? variables_for(manifest_.name).at("id") + "_" + kernel_.name
                                      : kernel_.name;
  }

  void require_unused_name() const {
    const auto is_fortran_name = [&](const SourceFile& file) {
      return std::ranges::any_of(
                 file.fortran.procedures,
                 [&](const FortranProcedure& one) { return one.name == to_lower(wrapper()); }) ||
             std::ranges::count(file.fortran.modules, to_lower(wrapper())) > 0;
    };
    std::string reason;
    if (tree_.declares(wrapper()) || tree_.declares(kernel_.name + "_kernel") ||
        std::ranges::any_of(tree_.files(), is_fortran_name)) {
      reason = "the project declares that name already";
    } else if (fs::exists(tree_.root() / result_.source) || fs::exists(tree_.root() / header_)) {
      reason =
          fmt::format("{} exists", fs::exists(tree_.root() / header_) ? header_ : result_.source);
    } else if (const SourceFile* const twin = tree_.nearest_to(result_.source);
               twin != nullptr && to_lower(twin->path) == to_lower(result_.source)) {
      reason = fmt::format("on Windows its file would be the same as {}", twin->path);
    } else if (!is_generated() && is_global_name(kernel_.name)) {
      reason = "the C library or CUDA has that name";
    } else if (has_fortran_ && wrapper().size() + (kernel_.types.empty() ? 7 : 20) > 63) {
      reason = "with the project's name in front, it is too long for Fortran";
    } else if (std::ranges::any_of(kernel_.parameters, [&](const Parameter& one) {
                 return to_lower(one.name) == to_lower(wrapper()) ||
                        one.name == kernel_.name + "_kernel";
               })) {
      reason = "one of its parameters has that name";
    } else if (manifest_.kind == "python" &&
               std::ranges::any_of(tree_.files(), [&](const SourceFile& file) {
                 return contains(file.text(), "NB_MODULE") &&
                        contains(file.text(), '"' + kernel_.name + "\",");
               })) {
      reason = "the Python module has that name already";
    }
    if (!reason.empty()) {
      throw Error(fmt::format("a kernel cannot be called {}: {}", kernel_.name, reason),
                  "choose another name");
    }
  }

  [[nodiscard]] Json describe() const {
    Json values = variables_for(manifest_.name);
    const std::vector<std::string> extents = kernel_.extents();
    Json versions = Json::array();
    for (const std::string& type :
         kernel_.types.empty() ? std::vector<std::string>{""} : kernel_.types) {
      versions.push_back(
          {{"type", type},
           {"suffix", type.empty() ? "" : "_" + replace_all(type, " ", "_")},
           {"parameters", describe_parameters(kernel_.parameters_for(type), extents)}});
    }
    const fs::path tests = tests_file_ != nullptr ? tests_file_->folder() : "";
    const auto from_tests = [&](const std::string& path) {
      return (tree_.root() / path)
          .lexically_relative((tree_.root() / tests).lexically_normal())
          .generic_string();
    };
    const bool is_library = target_ == nullptr || target_->command->name == "add_library";
    values.update({{"kind", manifest_.kind},
                   {"kernel", kernel_.name},
                   {"wrapper", wrapper()},
                   {"T", kernel_.type_parameter},
                   {"parameters", describe_parameters(kernel_.parameters, extents)},
                   {"versions", versions},
                   {"extents", extents},
                   {"include", include_},
                   {"is_cxx", is_cxx_},
                   {"test_file", test_name()},
                   {"test_include", is_generated() ? include_ : from_tests(header_)},
                   {"test_links", manifest_.kind == "fortran"    ? fortran_target_name()
                                  : is_library && is_generated() ? target_name_
                                                                 : ""},
                   {"test_source", cmake_quoted(from_tests(result_.source))},
                   {"test_includes", manifest_.kind == "sample" ? "include" : ""},
                   {"module", binding_place().second}});
    return values;
  }

  void add_file(const std::string& path, const std::string& text) {
    result_.plan.files[path] = text;
  }
  Edits& change(const SourceFile& file) {
    return edits_.try_emplace(&file, file.text()).first->second;
  }
  void leave_by_hand(const std::string& place, const std::string& lines) {
    result_.by_hand.push_back(
        fmt::format("{}:\n    {}", place, replace_all(trim(lines), "\n", "\n    ")));
  }

  void list_source(const TargetDefinition* target, const std::string& name,
                   const std::string& path) {
    if (target == nullptr) {
      leave_by_hand("to CMakeLists.txt, after the target is made",
                    fmt::format("target_sources({} PRIVATE {})", name, cmake_quoted(path)));
      return;
    }
    const auto [last, gap] = target->end_of_sources();
    change(*target->file)
        .insert_after(
            last, gap + cmake_quoted((tree_.root() / path)
                                         .lexically_relative(
                                             (tree_.root() / target->folder()).lexically_normal())
                                         .generic_string()));
  }

  /// Before any return(), which would leave it out.
  void add_test(const std::string& lines) {
    const std::vector<CMakeCommand>& commands = tests_file_->cmake.commands;
    const auto stop = std::ranges::find(commands, "return", &CMakeCommand::name);
    const auto last = std::find_if(
        std::make_reverse_iterator(stop), commands.rend(),
        [](const CMakeCommand& one) { return one.depth == 0 && one.name.ends_with("add_test"); });
    if (stop != commands.end() && last != commands.rend()) {
      change(*tests_file_)
          .insert_after(last->text,
                        tests_file_->saved.with_line_ends("\n\n" + std::string(trim(lines))));
    } else {
      change(*tests_file_)
          .insert_after(tests_file_->text(),
                        tests_file_->saved.with_line_ends(
                            (tests_file_->text().ends_with('\n') ? "\n" : "\n\n") + lines));
    }
  }

  /// The file with NB_MODULE, and the name of the module's variable there.
  [[nodiscard]] std::pair<const SourceFile*, std::string> binding_place() const {
    for (const SourceFile& file : tree_.files()) {
      if (const Match start =
              search(file.text(), R"(\bNB_MODULE\s*\(\s*\w+\s*,\s*(\w+)\s*\)\s*\{)");
          start && file.is_code()) {
        return {&file, start[1]};
      }
    }
    return {nullptr, "module"};
  }

  void add_binding(FileSet& parts) {
    for (const Parameter& parameter :
         kernel_.parameters_for(kernel_.types.empty() ? "" : kernel_.types[0])) {
      const CType type = read_c_type(parameter.type);
      if (type.pointers > 1 || type.number == nullptr || type.base == "char") {
        throw Error(fmt::format("'{} {}' cannot cross into Python", parameter.type, parameter.name),
                    "use numbers and pointers to numbers");
      }
    }
    const std::string include = fmt::format("#include \"{}\"\n", include_);
    if (const SourceFile* const file = binding_place().first;
        file != nullptr && !file->outline.includes.empty()) {
      const Tokens tokens(file->text());
      Index at = 0;
      while (at < tokens.size() && tokens[at] != "NB_MODULE") {
        ++at;
      }
      change(*file).insert_before(tokens[tokens.partner(tokens.after(at + 1))].text,
                                  file->saved.with_line_ends("\n" + parts["binding.cpp"]));
      change(*file).insert_before(file->line(file->outline.includes.back().line + 1),
                                  file->saved.with_line_ends(include));
    } else {
      leave_by_hand("to the file with NB_MODULE", include + parts["binding.cpp"]);
    }
    const std::string stub =
        fmt::format("python/{}/_core.pyi", variables_for(manifest_.name).at("id"));
    if (fs::exists(tree_.root() / stub)) {
      const SavedText saved(read_file(tree_.root() / stub));
      result_.plan.put(
          stub, saved.encode(saved.text() +
                             saved.with_line_ends((saved.text().ends_with('\n') ? "" : "\n") +
                                                  parts["stub.pyi"])));
    } else {
      leave_by_hand("to the package's .pyi file", parts["stub.pyi"]);
    }
    if (fs::is_directory(tree_.root() / "tests")) {
      add_file(fmt::format("tests/test_{}.py", kernel_.name), parts["test.py"]);
    }
  }

  Manifest manifest_;
  SourceTree tree_;
  std::vector<TargetDefinition> targets_;
  const KernelDeclaration& kernel_;
  AddedKernel result_;
  std::map<const SourceFile*, Edits> edits_;
  std::string target_name_;
  const TargetDefinition* target_ = nullptr;
  const TargetDefinition* fortran_target_ = nullptr;
  const SourceFile* tests_file_ = nullptr;
  std::string header_;
  std::string include_;
  bool has_c_ = false;
  bool has_fortran_ = false;
  bool is_cxx_ = false;
};

}  // namespace

AddedKernel plan_kernel(const fs::path& project, const KernelDeclaration& kernel,
                        const std::string& target, bool starts_tests) {
  return KernelAdder(project, kernel).add(target, starts_tests);
}

}  // namespace cuweld
