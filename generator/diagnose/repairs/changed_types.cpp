// Types that were the same, or converted to each other, in 32 bits or in Microsoft's library.

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "diagnose/reading/variable_syntax.hpp"
#include "diagnose/repairs/dialect_finding.hpp"
#include "diagnose/repairs/microsoft_dialect.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

struct SizeArgument {
  std::string_view function;
  std::size_t position;
};

/// The arguments that point to a size_t.
constexpr std::array size_arguments = std::to_array<SizeArgument>({
    {"cudaMemGetInfo", 0},
    {"cudaMemGetInfo", 1},
    {"cuMemGetInfo", 0},
    {"cuMemGetInfo", 1},
    {"cudaMallocPitch", 1},
    {"cuMemAllocPitch", 1},
    {"cuDeviceTotalMem", 0},
    {"cuModuleGetGlobal", 1},
    {"cudaGetSymbolSize", 0},
    {"cudaDeviceGetLimit", 0},
    {"cudaThreadGetLimit", 0},
    {"cudaGraphicsResourceGetMappedPointer", 1},
});

/// On Linux, size_t is unsigned long. On 64-bit Windows it is unsigned long long.
bool is_another_integer_than_size_t(const TreeVariable& variable) {
  const std::string type = variable.map->tokens().text(variable->type);
  const bool is_integer =
      variable->is_builtin || is_listed(type, "uint uint32_t UINT DWORD ULONGLONG");
  return is_integer && !variable->is_pointer && !variable->is_array && !variable->is_reference &&
         !is_any_of(type,
                    {"unsigned long", "unsigned long int", "long unsigned int", "long unsigned"});
}

class SizeVariables {
 public:
  explicit SizeVariables(const TreeMap& tree) : tree_(tree) {}

  void look_at_call(const CodeMap& map, Index name) {
    const Tokens& tokens = map.tokens();
    for (const SizeArgument& one : size_arguments) {
      if (tokens[name] != one.function || !tree_.functions(one.function).empty()) {
        continue;
      }
      const std::vector<Span> arguments = tokens.items(tokens.inside(name + 1));
      if (one.position >= arguments.size() || tokens[arguments[one.position].first] != "&") {
        continue;
      }
      const TreeVariable variable = tree_.variable_at(map, arguments[one.position].end - 1);
      if (variable && is_another_integer_than_size_t(variable)) {
        const Index type = variable->type.first;
        Statement& statement = statements_[{variable.map->file->path, type}];
        statement.map = variable.map;
        statement.names.insert(variable->name);
      }
    }
  }

  void report(Findings& findings) const {
    for (const auto& [place, statement] : statements_) {
      const CodeMap& map = *statement.map;
      report_dialect(map, map.tokens()[place.second].line,
                     "another integer where CUDA writes a size_t", "size_t",
                     edits_for(statement, place.second), findings);
    }
  }

 private:
  /// One that declares such variables, perhaps among others.
  struct Statement {
    const CodeMap* map = nullptr;
    std::set<Index> names;
  };

  /// `int a, pitch, b;` becomes `int a; size_t pitch; int b;`.
  static std::vector<SourceEdit> edits_for(const Statement& statement, Index type) {
    const CodeMap& map = *statement.map;
    const Tokens& tokens = map.tokens();
    const std::vector<MappedVariable> variables = read_variable_list(tokens, type);
    const bool has_specifier = tokens.is_word(type - 1);
    if (variables.empty() || tokens.is_any(type - 1, "( , extern") ||
        (has_specifier && variables.size() != statement.names.size())) {
      return {};
    }
    const std::string old_type = tokens.text(variables[0].type);
    std::vector<SourceEdit> edits;
    bool was_size = statement.names.contains(variables[0].name);
    if (was_size) {
      edits.push_back(map.replace(variables[0].type, "size_t"));
    }
    for (std::size_t i = 1; i < variables.size(); ++i) {
      const bool is_size = statement.names.contains(variables[i].name);
      if (is_size != was_size) {
        const Index comma = tokens.find_outside(variables[i - 1].name, ",");
        edits.push_back({map.file,
                         {tokens[comma].text.data(), tokens[comma + 1].text.data()},
                         fmt::format("; {} ", is_size ? "size_t" : old_type)});
      }
      was_size = is_size;
    }
    return edits;
  }

  const TreeMap& tree_;
  std::map<std::pair<std::string, Index>, Statement> statements_;
};

/// MSVC's high_resolution_clock is its steady_clock, and libstdc++'s is its system_clock.
class MixedClocks {
 public:
  explicit MixedClocks(const TreeMap& tree) : tree_(tree) {}

  void look_at(const CodeMap& map, Index clock) {
    const Tokens& tokens = map.tokens();
    const bool is_steady = tokens[clock] == "steady_clock";
    if (!is_steady) {
      edits_.push_back(map.replace({clock, clock + 1}, "steady_clock"));
    }
    Index first = clock;
    while (tokens[first - 1] == "::" && tokens.is_word(first - 2)) {
      first -= 2;
    }
    const TreeVariable target = tokens[clock + 2] == "now" && tokens.is_any(first - 1, "= (")
                                    ? tree_.variable_at(map, first - 2)
                                    : TreeVariable();
    const bool is_assigned =
        target && target.map->tokens().mentions(
                      target->type, is_steady ? "high_resolution_clock" : "steady_clock");
    // In Visual Studio's trees the two also meet in ways that are not followed here.
    if (map_ == nullptr && (is_assigned || (is_steady && tree_.is_from_visual_studio()))) {
      map_ = &map;
      line_ = tokens[clock].line;
    }
  }

  void report(Findings& findings) const {
    if (map_ != nullptr && !edits_.empty()) {
      report_dialect(*map_, line_, "high_resolution_clock as another name for steady_clock",
                     "steady_clock throughout", edits_, findings);
    }
  }

 private:
  const TreeMap& tree_;
  std::vector<SourceEdit> edits_;
  const CodeMap* map_ = nullptr;
  unsigned line_ = 0;
};

}  // namespace

void check_changed_types(const TreeMap& tree, Findings& findings) {
  SizeVariables sizes(tree);
  MixedClocks clocks(tree);
  for (const CodeMap* const map : tree.files()) {
    const Tokens& tokens = map->tokens();
    for (Index at = 0; at < tokens.size(); ++at) {
      if (tokens[at].text.starts_with("cu") && tokens[at + 1] == "(") {
        sizes.look_at_call(*map, at);
      } else if (tokens[at] == "steady_clock" || tokens[at] == "high_resolution_clock") {
        clocks.look_at(*map, at);
      }
    }
  }
  sizes.report(findings);
  clocks.report(findings);
}

}  // namespace cuweld
