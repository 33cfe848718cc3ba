#include "diagnose/repairs/changed_parameters.hpp"

#include <fmt/format.h>

#include "diagnose/reading/object_types.hpp"

namespace cuweld {
namespace {

/// As against a location, which the new function takes in its place.
bool is_device_number(OldSources& sources, const Spot& call, Span argument) {
  const Tokens& tokens = call.tokens();
  if (argument.empty() || tokens.mentions(argument, "{ location")) {
    return false;
  }
  const Spot last = call.moved_to(argument.end - 1);
  if (tokens[last.at].kind == TokenKind::number ||
      tokens.is_any(last.at, "cudaCpuDeviceId CU_DEVICE_CPU")) {
    return true;
  }
  const TypeMatch match =
      match_type(sources, last, {"int", "unsigned", "int32_t", "uint32_t", "size_t", "CUdevice"});
  if (match == TypeMatch::wanted || match == TypeMatch::other) {
    return match == TypeMatch::wanted;
  }
  return !any_mentions(sources.companions_of(call.file()), find_changed(call.text())->sign);
}

bool has_old_arguments(OldSources& sources, const Spot& call) {
  const ChangedCall& changed = *find_changed(call.text());
  if (!call.is_call() || (changed.is_kept_for_cxx && call.file().kind != FileKind::c)) {
    return false;
  }
  const std::vector<Span> arguments = call.arguments();
  return (changed.old_count != 0 && arguments.size() == changed.old_count) ||
         (changed.device_at != 0 && arguments.size() == 4 &&
          is_device_number(sources, call, arguments[changed.device_at - 1]));
}

}  // namespace

std::vector<Spot> calls_with_old_arguments(OldSources& sources, const Files& files) {
  Words names;
  for (const ChangedCall& changed : changed_calls()) {
    if (!sources.tree().declares(changed.name)) {
      names.push_back(changed.name);
    }
  }
  std::vector<Spot> calls = sources.find(names, files);
  std::erase_if(calls, [&](const Spot& call) { return !has_old_arguments(sources, call); });
  return calls;
}

Finding describe_change(const ChangedCall& changed, Place place) {
  return {std::move(place),
          fmt::format("CUDA {} changed the parameters of {}", changed.changed_in, changed.name),
          std::string(changed.fix), true, std::string(changed.name)};
}

Finding describe_change(const Spot& call) {
  const ChangedCall& changed = *find_changed(call.text());
  Finding general = describe_change(changed, Place());
  Finding finding = call.finding(std::move(general.message), std::move(general.fix));
  finding.repair = call.renamed_to(changed.stand_in);
  return finding;
}

}  // namespace cuweld
