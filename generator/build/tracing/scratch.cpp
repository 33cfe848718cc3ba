#include "build/tracing/scratch.hpp"

#include <fmt/format.h>

#include "cuda/tools.hpp"
#include "emulate/emulate.hpp"
#include "source/source_tree.hpp"
#include "support/environment.hpp"
#include "support/installation.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

std::vector<std::string> traced_tools() {
  std::vector<std::string> names(finishing_tools.begin(), finishing_tools.end());
  for (const Program& program : build_programs()) {
    if (program.tool != Tool::other_gpu_compiler && program.tool != Tool::msvc) {
      names.emplace_back(program.name);
    }
  }
  return names;
}

/// A tool that is named by its path or with its version, as a word of a Makefile.
std::string spelled_out(const std::string& tool) {
  return replace_all(R"re((?x) (?<![^\s=@"'(;,])
      (?: (?: \$[({]\w+[)}] | [\w./+-] )* / TOOL (?:-[\d.]+)? | TOOL -[\d.]+ )
      (?![^\s"');,]) )re",
                     "TOOL", "\\Q" + tool + "\\E");
}

/// Data is not needed to trace a build, but its presence may be.
constexpr std::uintmax_t largest_copied_file = std::uintmax_t{16} << 20;

}  // namespace

// The copy lies under its own full path, so that .. stays inside the temporary folder.
Scratch::Scratch(const fs::path& tree)
    : tree_(fs::canonical(tree)),
      mirror_(fs::canonical(temporary_.path()) / "1/2/3/4"),
      root_(mirror_ / tree_.relative_path()),
      tools_(fs::canonical(temporary_.path()) / "cuweld-toolkit") {
  fs::create_directories(tools_ / "bin");
  for (const std::string& name : traced_tools()) {
    fs::create_symlink(data_folder("lib/cuweld") / "tracer", tools_ / "bin" / name);
  }
  fs::create_directories(root_.parent_path());
  copy_entry(tree_, root_, 0);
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
    fs::create_symlink(mirror_ / real.relative_path(), to);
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
  // A compiler that is named by its path or its version would not be traced.
  for (const std::string& name : traced_tools()) {
    if (contains(text, name)) {
      text = pattern(spelled_out(name)).replace(text, (tools_ / "bin" / name).string());
    }
  }
  write_file(to, text);
  fs::permissions(to, fs::status(from).permissions() | fs::perms::owner_write);
  for (const Match& outside : pattern(R"((?<![\w./])(?:\.\./)+[\w+-][\w.+-]*)").find_all(text)) {
    const fs::path source = (from.parent_path() / outside[0]).lexically_normal();
    if (!is_inside(source, tree_) && !is_inside(tree_, source) && fs::exists(source)) {
      fs::create_directories(mirror_ / source.parent_path().relative_path());
      copy_entry(source, mirror_ / source.relative_path(), 0);
    }
  }
}

Command Scratch::make_command(const fs::path& folder,
                              const std::vector<std::string>& arguments) const {
  if (programs_on_path("make").empty()) {
    throw Error("make is needed to read a Makefile, and is not installed", "sudo apt install make");
  }
  const fs::path notes = temporary_.path() / "commands";
  Command make{
      {(data_folder("lib/cuweld") / "tracer").string(), "make", "--always-make", "--keep-going"},
      root_ / folder};
  make.arguments.insert(make.arguments.end(), arguments.begin(), arguments.end());
  make.environment = {{"PATH", put_first((tools_ / "bin").string(), "PATH")},
                      {"CUWELD_TRACE", notes.string()},
                      {"CUWELD_REAL_PATH", put_first((emulator_root() / "bin").string(), "PATH")},
                      {"TMPDIR", temporary_.path().string()},
                      {"PWD", make.folder.string()},
                      {"LC_ALL", "C"}};
  for (const char* const name :
       {"CUDA_HOME", "CUDA_PATH", "CUDA_ROOT", "CUDA_DIR", "CUDA_INSTALL_PATH"}) {
    make.environment[name] = tools_.string();
  }
  for (const char* const name : {"MAKEFLAGS", "MFLAGS", "MAKELEVEL", "CC", "CXX", "FC", "CFLAGS",
                                 "CXXFLAGS", "CPPFLAGS", "FFLAGS", "LDFLAGS"}) {
    make.environment[name] = "";
  }
  make.time_limit = std::chrono::seconds(120);
  return make;
}

void Scratch::run_with_real_compilers(const fs::path& folder,
                                      const std::vector<std::string>& arguments) const {
  Command make = make_command(folder, arguments);
  make.environment["CUWELD_REALLY_COMPILE"] = "1";
  run_process(make);
}

std::string Scratch::first_name_of(const std::string& path) const {
  std::error_code failure;
  const std::string text =
      fs::file_size(root_ / path, failure) < 8192 ? read_file(root_ / path) : "";
  return text.starts_with(stand_in_mark)
             ? locate(root_, search(text.substr(stand_in_mark.size()), ".*")[0])
             : path;
}

std::vector<TracedCommand> Scratch::trace(const fs::path& folder,
                                          const std::vector<std::string>& arguments,
                                          std::string& complaint) const {
  const fs::path notes = temporary_.path() / "commands";
  write_file(notes, "");
  const Outcome outcome = run_process(make_command(folder, arguments));
  complaint = outcome.status == 0
                  ? ""
                  : outcome.trouble + replace_all(search(outcome.errors, R"(.*\*\*\*.*)").view(0),
                                                  mirror_.string(), "");

  // Each command is its count of fields, its folder and its words, all ended by a zero byte.
  std::vector<TracedCommand> commands;
  const std::vector<std::string> fields = split(read_file(notes), '\0');
  for (auto field = fields.begin();
       leading_number(*field) > 1 && leading_number(*field) < fields.end() - field - 1;
       field += leading_number(*field) + 1) {
    commands.push_back({field[1], {field + 2, field + 1 + leading_number(*field)}});
    for (std::string& word : commands.back().words) {
      // A path in a macro's value must name the tree, and not its copy.
      if (word.starts_with("-D")) {
        word = replace_all(word, mirror_.string(), "");
      }
      // A flag such as -ccbin must name the compiler, and not the tracer that took its place.
      const std::string name = word.substr(word.rfind('/') + 1);
      if (!name.empty()) {
        word = replace_all(word, (tools_ / "bin" / name).string(), name);
      }
    }
  }
  return commands;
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

}  // namespace cuweld
