#include "build/tracing/scratch.hpp"

#include <fmt/format.h>

#include "build/tracing/makefile_text.hpp"
#include "build/tracing/remarks.hpp"
#include "build/tracing/sdk_makefiles.hpp"
#include "build/tracing/search_paths.hpp"
#include "build/tracing/stand_ins.hpp"
#include "cuda/libraries.hpp"
#include "emulate/emulate.hpp"
#include "source/source_tree.hpp"
#include "support/environment.hpp"
#include "support/installation.hpp"
#include "support/packages.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// Data is not needed to trace a build, but its presence may be.
constexpr std::uintmax_t largest_copied_file = std::uintmax_t{16} << 20;

/// Each make ends itself at the deadline, and needs a moment to say so.
constexpr std::chrono::seconds time_to_end{3};

fs::path tracer_program() { return data_folder("lib/cuweld") / "tracer"; }

}  // namespace

// The copy lies under its own full path, so that .. stays inside the temporary folder.
Scratch::Scratch(const fs::path& tree)
    : tree_(fs::canonical(tree)),
      mirror_(fs::canonical(temporary_.path()) / "1/2/3/4"),
      root_(in_mirror(tree_)),
      tools_(fs::canonical(temporary_.path()) / "cuweld-toolkit"),
      log_(fs::canonical(temporary_.path()) / "commands"),
      authors_paths_(tree_, root_) {
  set_up_toolkit();
  fs::create_directories(root_.parent_path());
  copy_entry(tree_, root_, 0);
}

/// Makefiles seldom quote $(CURDIR), so the folders that lead to the tree get names that a shell
/// takes as one word.
fs::path Scratch::in_mirror(const fs::path& real) const {
  fs::path copy = mirror_;
  fs::path original = real.root_path();
  for (const fs::path& name : real.relative_path()) {
    original /= name;
    if (is_inside(tree_, original)) {
      copy /= pattern(R"([\s()&])").replace(name.string(), "_");
    } else {
      copy /= name;
    }
  }
  return copy;
}

void Scratch::set_up_toolkit() const {
  for (const char* const folder : {"bin", "include", "lib64", "extras/demo_suite"}) {
    fs::create_directories(tools_ / folder);
  }
  for (const std::string& name : stand_in_names()) {
    fs::create_symlink(tracer_program(), tools_ / "bin" / name);
  }
  fs::create_symlink(tracer_program(), tools_ / "extras/demo_suite/deviceQuery");
  // Makefiles look for these to tell whether there is a toolkit.
  for (const char* const file : {"cuda.h", "cuda_runtime.h"}) {
    fs::create_symlink(emulator_headers() / file, tools_ / "include" / file);
  }
  write_file(tools_ / "lib64/libcudart.so", "");
  for (const auto& [name, text] : sdk_makefiles()) {
    write_file(tools_ / name, text);
  }
}

void Scratch::copy_entry(const fs::path& from, const fs::path& to, int links_followed) {
  stop_if_asked();
  std::error_code failure;
  const fs::path real = fs::canonical(from, failure);
  const bool is_outside = !is_inside(real, tree_);
  if (failure || fs::exists(fs::symlink_status(to)) || links_followed > 4 ||
      is_inside(real, temporary_.path()) || (is_outside && outside_budget_ == 0)) {
    return;
  }
  if (is_outside) {
    --outside_budget_;
  }
  if (fs::is_symlink(from) && !is_outside) {
    fs::create_symlink(in_mirror(real), to);
  } else if (fs::is_directory(real)) {
    fs::create_directories(to);
    for (const fs::directory_entry& entry : fs::directory_iterator(real, failure)) {
      if (!is_any_of(entry.path().filename().string(), {".git", ".cuweld"})) {
        copy_entry(entry.path(), to / entry.path().filename(),
                   links_followed + (entry.is_symlink() ? 1 : 0));
      }
    }
  } else if (fs::is_regular_file(real) && fs::file_size(real) > largest_copied_file) {
    write_file(to, "");
  } else if (fs::is_regular_file(real) &&
             (kind_of(from) == FileKind::makefile || kind_of(from) == FileKind::script ||
              matches(from.filename().string(), R"((?i)^make\.|\.(config|inc)$)"))) {
    copy_makefile(real, to);
  } else if (fs::is_regular_file(real) && fs::copy_file(real, to, failure)) {
    fs::permissions(to, fs::perms::owner_write, fs::perm_options::add);
  }
}

void Scratch::copy_makefile(const fs::path& from, const fs::path& to) {
  std::string text = replace_all(with_unix_line_ends(SavedText(read_file(from)).text()),
                                 tree_.string() + "/", root_.string() + "/");
  if (is_inside(from, tree_) && kind_of(from) == FileKind::makefile) {
    text = with_tabs_in_recipes(text, from.lexically_relative(tree_).generic_string());
    text = authors_paths_.led_into_copy(text, from.lexically_relative(tree_).parent_path());
  }
  text = prepared_for_tracing(std::move(text), tools_);
  has_bash_recipes_ = has_bash_recipes_ || matches(text, R"((?m)^\s*SHELL\s*:?=.*bash)");
  write_file(to, text);
  fs::permissions(to, fs::status(from).permissions() | fs::perms::owner_write);
  for (const Match& outside : pattern(R"((?<![\w./])(?:\.\./)+[\w+-][\w.+-]*)").find_all(text)) {
    const fs::path source = (from.parent_path() / outside[0]).lexically_normal();
    if (!is_inside(source, tree_) && !is_inside(tree_, source) && fs::exists(source)) {
      fs::create_directories(in_mirror(source.parent_path()));
      copy_entry(source, in_mirror(source), 0);
    }
  }
}

EnvironmentChanges Scratch::environment() const {
  const std::vector<fs::path> makes = programs_on_path("make");
  if (makes.empty()) {
    throw Error("make is needed to read a Makefile, and is not installed",
                how_to_install(Package::make));
  }
  EnvironmentChanges changes = {
      {"PATH", put_first((tools_ / "bin").string(), "PATH")},
      {log_variable, log_.string()},
      {real_path_variable, put_first((emulator_root() / "bin").string(), "PATH")},
      {real_make_variable, makes[0].string()},
      {real_shell_variable, has_bash_recipes_ ? "bash" : "sh"},
      {users_folders_variable, folders_in_environment()},
      // Otherwise $(MAKE) would be the real one.
      {"MAKE", "make"},
      {"CCACHE_DISABLE", "1"},
      {"TMPDIR", temporary_.path().string()},
      {"LC_ALL", "C"}};
  for (const char* const name :
       {"CUDA_HOME", "CUDA_PATH", "CUDA_ROOT", "CUDA_DIR", "CUDA_INSTALL_PATH"}) {
    changes[name] = tools_.string();
  }
  for (const char* const name :
       {"MAKEFLAGS", "MFLAGS", "MAKELEVEL", "CC", "CXX", "FC", "CFLAGS", "CXXFLAGS", "CPPFLAGS",
        "FFLAGS", "LDFLAGS", "NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS"}) {
    changes[name] = "";
  }
  return changes;
}

bool Scratch::sets_variable(const std::string& name) const {
  const EnvironmentChanges changes = environment();
  const auto change = changes.find(name);
  return name == "PWD" || (change != changes.end() && !change->second.empty());
}

Command Scratch::make_command(const MakeRun& run) const {
  Command make{{tracer_program().string(), "make", "--file=" + run.makefile.filename().string()},
               (root_ / run.makefile).lexically_normal().parent_path(),
               environment()};
  make.arguments.insert(make.arguments.end(), run.variables.begin(), run.variables.end());
  if (!run.goal.empty()) {
    make.arguments.push_back(run.goal);
  }
  make.environment["PWD"] = make.folder.string();
  make.environment[deadline_variable] = std::to_string(seconds_now() + run.time_limit.count());
  make.time_limit = run.time_limit + time_to_end;
  return make;
}

Trace Scratch::trace(const MakeRun& run) const {
  Command make = make_command(run);
  make.arguments.insert(make.arguments.end(), {"--always-make", "--keep-going", "--ignore-errors"});
  if (run.mode == MakeRun::Mode::line_by_line) {
    make.arguments.push_back(fmt::format("SHELL={} for:$(lastword $@)", line_noter));
  }
  if (run.is_really_compiling) {
    make.environment[really_compile_variable] = "1";
  }
  const fs::path remarks = log_.string().append(remarks_ending);
  write_file(log_, "");
  write_file(remarks, "");
  run_process(make);
  return {read_entries(read_file(log_)),
          with_real_paths(replace_all(read_file(remarks), root_.string() + "/", ""))};
}

std::string Scratch::rules_of(MakeRun run) const {
  run.goal = "cuweld-asks-for-nothing";
  Command make = make_command(run);
  make.arguments.insert(make.arguments.end(),
                        {"--print-data-base", "--question", "--keep-going", "--no-builtin-rules"});
  return run_process(make).output;
}

std::string Scratch::locate(const fs::path& folder, const std::string& path) const {
  fs::path full = (folder / path).lexically_normal();
  if (!full.has_filename()) {
    full = full.parent_path();
  }
  if (is_inside(full, mirror_)) {
    return full.lexically_relative(root_).generic_string();
  }
  return (is_inside(full, tree_) ? full.lexically_relative(tree_) : full).generic_string();
}

std::string Scratch::with_real_paths(const std::string& text) const {
  std::string in_tree = text;
  for (fs::path real = tree_; real.has_relative_path() && contains(in_tree, mirror_.string());
       real = real.parent_path()) {
    in_tree = replace_all(in_tree, in_mirror(real).string(), real.string());
  }
  in_tree = replace_all(in_tree, mirror_.string(), "");
  return replace_all(replace_all(in_tree, (tools_ / "bin/").string(), ""), tools_.string(),
                     usual_toolkit);
}

}  // namespace cuweld
