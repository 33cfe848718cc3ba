#include "diagnose/causes/changed_calls.hpp"

#include <algorithm>
#include <array>

namespace cuweld {
namespace {

struct ChangedCall {
  std::string_view name;
  /// How compilers' messages name the new parameter.
  std::string_view sign;
  /// A number of arguments that only the old function takes, or 0.
  std::size_t old_count;
  /// Which argument was a device's number, counted from 1, or 0.
  std::size_t device_at;
  std::string_view fix;
};

constexpr std::string_view edge_data = "cudaGraphEdgeData";
constexpr std::string_view before_last = "pass nullptr before its last argument";

constexpr std::array changed_calls = std::to_array<ChangedCall>({
    {"cudaMemPrefetchAsync", "cudaMemLocation", 3, 3,
     "pass cudaMemLocation{cudaMemLocationTypeDevice, device}, or "
     "cudaMemLocation{cudaMemLocationTypeHost, 0}, in place of the device, and 0 for flags after "
     "it"},
    {"cudaMemAdvise", "cudaMemLocation", 0, 4,
     "pass cudaMemLocation{cudaMemLocationTypeDevice, device}, or "
     "cudaMemLocation{cudaMemLocationTypeHost, 0}, in place of the device"},
    {"cuMemPrefetchAsync", "CUmemLocation", 4, 0,
     "pass a CUmemLocation in place of the device, and 0 for flags after it"},
    {"cuMemAdvise", "CUmemLocation", 0, 4, "pass a CUmemLocation in place of the device"},
    {"cuCtxCreate", "cuCtxCreate_v4|CUctxCreateParams", 3, 0,
     "pass nullptr as its second argument"},
    {"cudaGraphAddDependencies", edge_data, 4, 0, before_last},
    {"cudaGraphRemoveDependencies", edge_data, 4, 0, before_last},
    {"cudaGraphGetEdges", edge_data, 4, 0, before_last},
    {"cudaGraphNodeGetDependencies", edge_data, 3, 0, before_last},
    {"cudaGraphNodeGetDependentNodes", edge_data, 3, 0, before_last},
    {"cudaGraphAddNode", edge_data, 5, 0, "pass nullptr after the array of dependencies"},
});

const ChangedCall* find_changed(std::string_view name) {
  const auto* const found = std::ranges::find(changed_calls, name, &ChangedCall::name);
  return found != changed_calls.end() ? found : nullptr;
}

Finding describe(const ChangedCall& changed, Place place, bool is_error = true) {
  return {std::move(place), fmt::format("CUDA 13 changed the parameters of {}", changed.name),
          std::string(changed.fix), is_error, std::string(changed.name)};
}

/// The words that stand for a device's number wherever this file uses them.
std::set<std::string_view> integer_names(const Tokens& tokens) {
  std::set<std::string_view> names = {"cudaCpuDeviceId", "CU_DEVICE_CPU"};
  std::set<std::string_view> others;
  for (Index at = 1; at < tokens.size(); ++at) {
    if (tokens.is_word(at) && (tokens.is_word(at - 1) || tokens[at - 1] == "&")) {
      if (tokens.is_any(at - 1, "int CUdevice")) {
        names.insert(tokens[at].text);
      } else if (tokens.is_word(at - 1) || tokens.is_word(at - 2)) {
        others.insert(tokens[at].text);
      }
    }
  }
  std::erase_if(names, [&](std::string_view name) { return others.contains(name); });
  return names;
}

struct OldCall {
  Finding finding;
  unsigned last_line;
};

std::vector<OldCall> old_calls(const Project& project, const SourceFile& file) {
  if (std::ranges::none_of(file.outline.cuda_words, find_changed, &Mention::text)) {
    return {};
  }
  const ConditionalCode code(file.text());
  const Tokens& tokens = code.tokens();
  const std::set<std::string_view> integers = integer_names(tokens);
  const auto is_integer = [&](Span argument) {
    const Token& token = tokens[argument.first];
    return argument.end == argument.first + 1 &&
           (token.kind == TokenKind::number || integers.contains(token.text));
  };

  std::vector<OldCall> calls;
  for (Index at = 0; at < tokens.size(); ++at) {
    const ChangedCall* const changed = find_changed(tokens[at].text);
    if (changed == nullptr || tokens[at + 1] != "(" || tokens.is_any(at - 1, ". ->")) {
      continue;
    }
    const Condition condition = code.at_line(tokens[at].line);
    const std::vector<Span> arguments = tokens.items(tokens.inside(at + 1));
    const bool is_old = (changed->old_count != 0 && arguments.size() == changed->old_count) ||
                        (changed->device_at != 0 && arguments.size() >= changed->device_at &&
                         is_integer(arguments[changed->device_at - 1]));
    if (is_old && !condition.checks_version && !project.declares(changed->name)) {
      calls.push_back({describe(*changed, {&file, tokens[at].line}, !condition.is_uncertain),
                       tokens[tokens.partner(at + 1)].line});
    }
  }
  return calls;
}

}  // namespace

void check_changed_calls(const Project& project, Findings& findings) {
  for (const SourceFile& file : project.files()) {
    for (OldCall& call : old_calls(project, file)) {
      findings.push_back(std::move(call.finding));
    }
  }
}

std::optional<Finding> explain_changed_call(const Evidence& evidence) {
  const std::string& text = evidence.message.text;
  // A conversion to int is the opposite case: the new arguments, with an older toolkit.
  if (!matches(text, "too few|convert|incompatible|no matching function") ||
      matches(text, R"(to ['"](?:int|CUdevice)['"])")) {
    return std::nullopt;
  }
  const Place place = evidence.place();
  if (place.file != nullptr) {
    for (OldCall& call : old_calls(evidence.project, *place.file)) {
      if (call.finding.place.line <= place.line && place.line <= call.last_line) {
        return std::move(call.finding);
      }
    }
  }
  const std::string said = text + evidence.source_line();
  const auto fits = [&](const ChangedCall& changed) { return matches(text, changed.sign); };
  const auto* const named = std::ranges::find_if(changed_calls, [&](const ChangedCall& changed) {
    return fits(changed) && contains(said, changed.name);
  });
  if (named != changed_calls.end()) {
    const bool has_gained_a_parameter = named->old_count != 0;
    return has_gained_a_parameter || !contains(text, "too few")
               ? std::optional(describe(*named, place))
               : std::nullopt;
  }
  const auto* const likeliest = std::ranges::find_if(changed_calls, fits);
  if (likeliest == changed_calls.end()) {
    return std::nullopt;
  }
  Finding finding = describe(*likeliest, place);
  finding.message += ", and of the functions like it";
  return finding;
}

}  // namespace cuweld
