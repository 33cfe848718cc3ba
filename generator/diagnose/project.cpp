#include "diagnose/project.hpp"

#include <algorithm>
#include <unordered_set>

#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

bool is_unknown(std::string_view word) { return word.find(unknown_text) != std::string_view::npos; }

void add_argument(Invocation& command, const ScriptWord& item) {
  if (item.text.starts_with("-o") && !item.text.starts_with("-odir") &&
      !item.text.starts_with("-opt")) {
    command.output = item.text.substr(2);
  } else if (item.text.starts_with('-')) {
    command.has_unknowns =
        command.has_unknowns ||
        matches(item.text, R"(^-(l|Xcompiler=|Wl,|Xlinker=)?\x01|^--?(optf|options-file))");
    command.flags.push_back(item);
  } else if (command.tool == Tool::archiver && command.output.empty()) {
    command.output = item.text.ends_with(".a") ? item.text : "";
  } else if (matches(item.text, R"((^|/)lib\w+\.(a|so[.\d]*)$)") &&
             contains(to_lower(item.text), "cu")) {
    command.flags.push_back(
        {"-l" + search(item.text, R"(lib(\w+)\.[^/]*$)")[1], item.line, item.is_conditional});
    command.flags.push_back({"-L" + item.text, item.line, item.is_conditional});
    command.inputs.push_back(item.text);
  } else {
    // A second compiler comes from a variable that is set in two ways.
    command.is_conditional = command.is_conditional || tool_named(item.text) != Tool::none;
    command.has_unknowns = command.has_unknowns || is_unknown(item.text) ||
                           item.text.starts_with('@') || tool_named(item.text) != Tool::none;
    command.inputs.push_back(item.text);
    command.flags_before_inputs = command.flags.size();
  }
}

std::optional<Invocation> read_invocation(const SourceFile& file, const ScriptCommand& words) {
  auto word = std::ranges::find_if(words, [](const ScriptWord& one) {
    return !matches(one.text, R"(^(\w+=.*|time|ccache|exec|then|do|else|if|env|!)$)");
  });
  if (word == words.end() || tool_named(word->text) == Tool::none) {
    return std::nullopt;
  }
  Invocation command{&file, tool_named(word->text), 0, word->is_conditional};
  for (const ScriptWord& one : words) {
    command.line = one.file.empty() ? std::max(command.line, one.line) : command.line;
  }
  for (++word; word != words.end(); ++word) {
    ScriptWord item = *word;
    if (takes_value(item.text, command.tool) && word + 1 != words.end()) {
      item.text += (item.text.size() == 2 ? "" : "=") + (++word)->text;
    }
    add_argument(command, item);
  }
  return command;
}

/// Whether two names can be the same file, where the first may have a % or a *.
bool can_be(const std::string& wanted, const fs::path& made) {
  const std::string name = fs::path(wanted).filename().string();
  return name.starts_with('%') || name.starts_with('*')
             ? made.extension() == fs::path(name).extension()
             : made.filename() == name;
}

}  // namespace

std::string Place::path() const { return file != nullptr ? file->path : foreign_path; }

const ScriptWord* Invocation::flag(std::string_view expression) const {
  const auto found = std::ranges::find_if(
      flags, [&](const ScriptWord& word) { return matches(word.text, expression); });
  return found != flags.end() ? &*found : nullptr;
}

const std::vector<Invocation>& Project::invocations() const {
  if (!invocations_) {
    invocations_.emplace();
    for (const SourceFile& file : files()) {
      if (file.kind != FileKind::script && file.kind != FileKind::makefile) {
        continue;
      }
      // An included Makefile gets its variables from elsewhere.
      const bool has_outside_flags =
          matches(file.text(),
                  "NVCC_(PRE|AP)PEND_FLAGS|CPATH|_INCLUDE_PATH=|\\bLIBRARY_PATH|module load") ||
          (file.kind == FileKind::makefile && fs::path(file.path).has_extension());
      for (const ScriptCommand& words : file.kind == FileKind::script
                                            ? read_shell_script(file.text())
                                            : read_makefile(file.text(), root() / file.folder())) {
        if (std::optional<Invocation> command = read_invocation(file, words)) {
          command->has_unknowns = command->has_unknowns || has_outside_flags;
          invocations_->push_back(std::move(*command));
        }
      }
    }
  }
  return *invocations_;
}

const std::vector<const SourceFile*>& Project::sources_of(const Invocation& command) const {
  const auto [entry, is_new] = sources_.try_emplace(&command);
  std::vector<const SourceFile*>& sources = entry->second;
  for (const std::string& input : only_if(is_new, command.inputs)) {
    const fs::path path = (command.file->folder() / input).lexically_normal();
    if (!contains(input, "%") && !contains(input, "*")) {
      sources.push_back(at(path));
      continue;
    }
    const std::string folder = (path.parent_path() / "").generic_string();
    const bool takes_all = contains(input, "*") || contains(command.file->text(), "wildcard");
    for (const SourceFile& file : files()) {
      if (file.path.starts_with(folder) &&
          file.path.find('/', folder.size()) == std::string::npos && !file.is_included &&
          can_be(input, file.path) &&
          (takes_all ||
           contains(command.file->text(), fs::path(file.path).stem().string() + "."))) {
        sources.push_back(&file);
      }
    }
  }
  std::erase(sources, nullptr);
  return sources;
}

const std::vector<Linked>& Project::linked_by(const Invocation& command) const {
  const auto [entry, is_new] = linked_.try_emplace(&command);
  if (is_new) {
    add_linked(command, entry->second, 0);
  }
  return entry->second;
}

void Project::add_linked(const Invocation& command, std::vector<Linked>& linked, int depth) const {
  for (const SourceFile* source : sources_of(command)) {
    linked.push_back({source, &command});
  }
  std::vector<std::string> inputs = command.inputs;
  for (const ScriptWord& word : command.flags) {
    if (word.text.starts_with("-l")) {
      inputs.push_back("lib" + word.text.substr(2) + ".a");
    }
  }
  // The commands of one file lie side by side.
  const Invocation* first = &command;
  const Invocation* last = &command;
  while (first != invocations().data() && first[-1].file == command.file) {
    --first;
  }
  while (last != invocations().data() + invocations().size() && last->file == command.file) {
    ++last;
  }
  std::set<std::string> names;
  std::ranges::transform(inputs, std::inserter(names, names.end()), [](const std::string& input) {
    return input.substr(input.rfind('/') + 1);
  });
  for (const Invocation* other = first; other != last; ++other) {
    const std::string output = other->output.substr(other->output.rfind('/') + 1);
    if (output.ends_with(".a") && depth == 0 && names.contains(output)) {
      add_linked(*other, linked, 1);
    }
    for (const SourceFile* source :
         only_if(other->flag(Invocation::compile_only) != nullptr, sources_of(*other))) {
      const std::string object =
          replace_all(output.empty() ? "%.o" : output, "%", fs::path(source->path).stem().string());
      if (object.ends_with(".o") && (names.contains(object) || names.contains("*.o"))) {
        linked.push_back({source, other});
      }
    }
  }
}

Place Project::in_build_files(const std::string& expression) const {
  const auto [entry, is_new] = searches_.try_emplace(expression);
  for (auto file = files().begin();
       is_new && file != files().end() && entry->second.file == nullptr; ++file) {
    const std::string_view text = file->text();
    for (const Match& match :
         file->is_build_file() ? pattern(expression).find_all(text) : std::vector<Match>()) {
      const std::string_view before = text.substr(0, match.view(0).data() - text.data());
      if (!contains(before.substr(before.rfind('\n') + 1), "#")) {
        entry->second = {&*file, static_cast<unsigned>(std::ranges::count(before, '\n') + 1)};
        break;
      }
    }
  }
  return entry->second;
}

Place Project::compile_place(const SourceFile* source, Tool tool) const {
  for (const Invocation& command : invocations()) {
    const std::vector<const SourceFile*>& sources = sources_of(command);
    if (source != nullptr ? std::ranges::find(sources, source) != sources.end()
                          : command.tool == tool) {
      return command.place();
    }
  }
  const Place listing = source != nullptr ? cmake_listing(*source) : Place{};
  const Place cmake = in_build_files(R"((?i)add_(executable|library)\s*\()");
  const Place host =
      tool == Tool::nvcc
          ? Place{}
          : in_build_files(R"(\bC(XX|PP)?FLAGS\b|\b(gcc|g\+\+|clang\S*|c\+\+|cc)\s)");
  for (const Place& place : {listing, cmake, host}) {
    if (place.file != nullptr) {
      return place;
    }
  }
  return in_build_files("nvcc|<CudaCompile");
}

Place Project::place_of(const Invocation& command, const ScriptWord& word) const {
  const SourceFile* const file =
      word.file.empty() ? command.file : at(command.file->folder() / word.file);
  return file != nullptr ? Place{file, word.line} : command.place();
}

Place Project::link_place() const {
  const auto last = std::find_if(invocations().rbegin(), invocations().rend(),
                                 [](const Invocation& command) { return command.links(); });
  if (last != invocations().rend()) {
    return last->place();
  }
  const Place libraries = in_build_files(
      R"((?i)target_link_libraries\s*\(|<AdditionalDependencies>|\bLDLIBS\b|\bLDFLAGS\b)");
  return libraries.file != nullptr ? libraries : compile_place(nullptr);
}

Place Project::cmake_link_of(const std::string& target) const {
  Place made;
  for (const SourceFile& file : files()) {
    for (const CMakeCommand& command : file.cmake.commands) {
      if (command.value(0) == target && command.name == "target_link_libraries") {
        return {&file, command.line};
      }
      if (command.value(0) == target && matches(command.name, "add_(executable|library)$")) {
        made = {&file, command.line};
      }
    }
  }
  return made;
}

Place Project::cmake_listing(const SourceFile& source) const {
  if (!listings_) {
    listings_.emplace();
    for (const SourceFile& file : files()) {
      for (const CMakeCommand& command : file.cmake.commands) {
        for (const CMakeArgument& argument :
             only_if(is_listed(command.name, "add_executable add_library target_sources set list"),
                     command.arguments)) {
          listings_->try_emplace(
              at(file.folder() / pattern(R"(^\$\{\w*SOURCE_DIR\}/)").replace(argument.value, "")),
              Place{&file, command.line});
        }
      }
    }
  }
  const auto found = listings_->find(&source);
  return found != listings_->end() ? found->second : Place{};
}

bool Project::is_plain_cmake() const {
  return at("CMakeLists.txt") != nullptr && build_mentions(R"((?i)\bproject\s*\()") &&
         !build_mentions(
             R"((?i)\bfind_package\s*\(\s*+(?!(CUDAToolkit|Cuweld|Threads|OpenMP|MPI|GTest)\b)|FetchContent|CPMAdd|\binclude\s*\(\s*+(?!CTest|GNUInstall|Check|cmake/cuweld))");
}

bool Project::is_host_source(const SourceFile& file) const {
  if ((file.kind != FileKind::c && file.kind != FileKind::cxx) || file.is_included ||
      build_mentions(
          R"re(-x[ =;"]*(cu|cuda|hip)\b|LANGUAGE\s+"?(CUDA|HIP|\$)|CUDA_SOURCE_PROPERTY_FORMAT|hipcc|hip::|nvcc_wrapper|nvc\+\+|--cuda-gpu-arch|CudaCompile Include="[^"]*\.(c|cpp|cc)")re")) {
    return false;
  }
  return file.kind == FileKind::cxx ||
         !build_mentions(
             R"(LANGUAGE\s+"?CXX|-x[ =]*c\+\+|\bCC\s*[:?]?=\s*\S*\+\+|(\+\+|CXX[)}]|CPP[)}])\s.*\.c\b(?!\+)|\.c\b.*\r?\n\t@?(\S*\+\+|\$[({](CXX|CPP)[)}])|CompileAsCpp|/TP\b)");
}

void Project::for_each_host_file(
    FileKind kind, const std::function<void(const SourceFile&, const SourceFile&)>& visit) const {
  std::unordered_set<const SourceFile*> seen;
  for (const SourceFile& source : files()) {
    std::vector<const SourceFile*> pending;
    if (source.kind == kind && is_host_source(source)) {
      pending.push_back(&source);
    }
    while (!pending.empty()) {
      const SourceFile& file = *pending.back();
      pending.pop_back();
      visit(source, file);
      for (std::size_t i = 0; i < file.included.size(); ++i) {
        const Condition when = file.outline.includes[i].condition;
        if (file.included[i] != nullptr &&
            (kind == FileKind::c ? when.holds_in_c() : when.holds_in_cxx()) &&
            seen.insert(file.included[i]).second) {
          pending.push_back(file.included[i]);
        }
      }
    }
  }
}

bool Project::has_code() const {
  return std::ranges::any_of(files(), [](const SourceFile& file) { return !file.is_build_file(); });
}

bool Project::uses_cuda() const {
  return std::ranges::any_of(files(), [](const SourceFile& file) {
    return file.kind == FileKind::cuda ||
           (file.is_code() && matches(file.text(), R"(\bcuda[A-Z_]|<<<|__global__)"));
  });
}

/// Headers that are known not to bring the runtime's with them.
constexpr std::string_view plain_headers =
    R"(^(cuda\.h|[a-z_]+|(std\w+|math|string|time|assert|limits|float|ctype|errno|unistd|inttypes|sys/\w+|omp|mpi|pthread)\.h)$)";

bool lacks_runtime_header(const SourceFile& source) {
  return std::ranges::all_of(reach(source), [](const SourceFile* file) {
    for (std::size_t i = 0; i < file->included.size(); ++i) {
      if (file->included[i] == nullptr && !matches(file->outline.includes[i].text, plain_headers)) {
        return false;
      }
    }
    return true;
  });
}

const Include* external_include(const SourceFile& file, std::string_view expression) {
  const auto holds = [&](const Include& include) {
    return file.kind == FileKind::cuda
               ? include.condition.holds_in_cuda()
               : include.condition.holds_in_c() ||
                     (file.kind != FileKind::c && include.condition.holds_in_cxx());
  };
  for (const SourceFile* one : reach(file, holds)) {
    for (std::size_t i = 0; i < one->included.size(); ++i) {
      if (one->included[i] == nullptr && holds(one->outline.includes[i]) &&
          matches(one->outline.includes[i].text, expression)) {
        return &one->outline.includes[i];
      }
    }
  }
  return nullptr;
}

}  // namespace cuweld
