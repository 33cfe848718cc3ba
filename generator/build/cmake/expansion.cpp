#include "build/cmake/arguments.hpp"
#include "build/cmake/packages.hpp"
#include "support/pattern.hpp"

namespace cuweld {
namespace {

/// A variable that doubles itself in a loop must not fill the memory.
constexpr std::size_t longest_value = std::size_t{1} << 20;
constexpr int deepest_reference = 20;

/// CMake starts these as empty, or with nothing that matters here.
bool starts_empty(std::string_view name) {
  static const Pattern names(
      R"(^(?:CMAKE_\w+_FLAGS\w*|CUDA_NVCC_FLAGS\w*|CMAKE_MODULE_PATH|ARGV\d+)$)");
  return static_cast<bool>(names.find(name));
}

class Expander {
 public:
  /// `assigned` is the variable that the command sets, which starts empty if it refers to itself.
  Expander(std::string_view text, Origin origin, const CMakeVariables& variables,
           std::string_view assigned)
      : rest_(text), origin_(origin), variables_(variables), assigned_(assigned) {}

  /// Reads to the end, or within a reference to its closing brace.
  TracedText read(int depth = 0) {
    TracedText result;
    while (!rest_.empty() && result.text().size() < longest_value) {
      if (depth > 0 && take("}")) {
        return result;
      }
      if (depth < deepest_reference && take("${")) {
        result.add(look_up(read(depth + 1).text()));
      } else if (depth < deepest_reference && take("$ENV{")) {
        result.add(unknown_value(read(depth + 1).text()), origin_);
      } else if (take("\\\n") || take("\\\r\n")) {
        ++origin_.line;
      } else if (take("\\")) {
        add_escaped(result);
      } else {
        add_plain(result);
      }
    }
    if (result.text().size() >= longest_value) {
      return {unknown_value(), origin_};
    }
    return result;
  }

 private:
  bool take(std::string_view start) {
    if (!rest_.starts_with(start)) {
      return false;
    }
    rest_.remove_prefix(start.size());
    return true;
  }

  void add_escaped(TracedText& result) {
    if (take("n") || take("t") || take("r")) {
      result.add(" ", origin_);
    } else if (!rest_.empty()) {
      result.add(rest_.substr(0, 1), origin_);
      rest_.remove_prefix(1);
    }
  }

  void add_plain(TracedText& result) {
    if (rest_.starts_with('\n')) {
      ++origin_.line;
    }
    const std::string_view plain = rest_.substr(0, rest_.find_first_of("$\\}\n", 1));
    result.add(plain, origin_);
    rest_.remove_prefix(plain.size());
  }

  [[nodiscard]] TracedText look_up(const std::string& name) const {
    if (name == assigned_) {
      return variables_.value(name);
    }
    return value_of_variable(name, variables_, origin_);
  }

  std::string_view rest_;
  Origin origin_;
  const CMakeVariables& variables_;
  std::string_view assigned_;
};

}  // namespace

TracedText value_of_variable(const std::string& name, const CMakeVariables& variables,
                             Origin where_used) {
  if (const TracedText* const value = variables.find(name)) {
    return *value;
  }
  if (starts_empty(name)) {
    return {};
  }
  where_used.certainty = Certainty::by_default;
  return {package_variable(name).value_or(unknown_value(has_unknown(name) ? "" : name)),
          where_used};
}

CMakeCall expand_call(const CMakeCommand& command, const SourceFile& file,
                      const CMakeVariables& variables) {
  CMakeCall call{command, {&file, command.line}, {}};
  const std::string_view assigned = command.name == "set" ? command.value(0) : "";
  for (const CMakeArgument& argument : command.arguments) {
    const Origin origin{&file, argument.line};
    const bool is_enclosed = argument.text != argument.value;
    if (is_enclosed && argument.text.starts_with('[')) {
      call.arguments.emplace_back(argument.value, origin);
      continue;
    }
    TracedText value = Expander(argument.value, origin, variables, assigned).read();
    if (is_enclosed) {
      call.arguments.push_back(std::move(value));
      continue;
    }
    for (TracedText& item : value.split_at(";")) {
      call.arguments.push_back(std::move(item));
    }
  }
  return call;
}

}  // namespace cuweld
