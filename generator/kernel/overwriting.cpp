#include "kernel/overwriting.hpp"

#include <fmt/format.h>

#include "kernel/subscripts.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// Whether the body could leave early, or could give an index or an extent another value.
bool may_stray(const Tokens& tokens, const KernelLaunch& launch) {
  for (Index at = 0; at < tokens.size(); ++at) {
    const bool is_ours =
        has_item(launch.indices, tokens[at].text) || has_item(launch.extents, tokens[at].text);
    // As in `int64_t& place = i`, or in a call that may take a reference.
    const bool is_referred_to = (tokens[at - 1] == "=" && tokens[at - 3] == "&") ||
                                (tokens.is_any(at - 1, "( ,") && tokens.is_any(at + 1, ") ,"));
    if (is_ours && (is_changed_in_place(tokens, {at, at + 1}) || is_referred_to)) {
      return true;
    }
  }
  return tokens.mentions({0, tokens.size()}, "return goto asm");
}

/// Whether the array is first mentioned in a statement such as `y[i * n + j] = 1;`, which is in no
/// condition or loop.
bool starts_by_setting(const Tokens& tokens, const std::string& array, const std::string& element) {
  Index at = 0;
  while (at < tokens.size() && tokens[at] != array) {
    at = tokens.after(at);
  }
  const Index sign = tokens.after(at + 1);
  return (at == 0 || tokens.is_any(at - 1, "; }")) && !tokens.mentions({0, at}, array) &&
         without_spaces(tokens.text({at, sign})) == without_spaces(element) &&
         tokens[sign] == "=" && !tokens.mentions({sign, tokens.find_outside(sign, ";")}, array);
}

}  // namespace

std::vector<std::string> overwritten_arrays(const KernelDeclaration& kernel,
                                            const KernelLaunch& launch, const std::string& body) {
  if (!launch.result.empty()) {
    return {launch.result};
  }
  const Tokens tokens(body);
  if (launch.origin == KernelLaunch::Origin::guessed || contains(body, "#") ||
      may_stray(tokens, launch)) {
    return {};
  }
  std::vector<std::string> names;
  for (const KernelParameter& array : kernel.parameters) {
    if (!array.is_written() || shape_text(array.shape) != shape_text(launch.bounds)) {
      continue;
    }
    const std::string element = with_flat_subscripts(
        fmt::format("{}[{}]", array.name, fmt::join(launch.indices, "][")), kernel);
    if (starts_by_setting(tokens, array.name, element)) {
      names.push_back(array.name);
    }
  }
  return names;
}

}  // namespace cuweld
