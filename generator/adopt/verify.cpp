#include "adopt/verify.hpp"

#include <fmt/format.h>

#include <thread>
#include <tuple>

#include "adopt/host_libraries.hpp"
#include "adopt/tree_copy.hpp"
#include "diagnose/diagnose.hpp"
#include "emulate/emulate.hpp"
#include "support/platform.hpp"
#include "support/terminal.hpp"
#include "toolchain/cmake.hpp"
#include "toolchain/toolkit.hpp"

namespace cuweld {
namespace {

/// The library that a log says is missing, if cuweld knows its package.
const HostLibrary* missing_library_in(const Log& log, const std::string& output) {
  const Match package =
      search(output, R"re(Could NOT find (\w+)|configuration file provided by\s+"(\w+)")re");
  const Match linked = search(output, R"(cannot find -l([\w.+-]+))");
  for (const HostLibrary& library : host_libraries()) {
    const bool is_not_found = package && split(library.package, ' ')[0] == package.subject();
    if (!library.debian_package.empty() && (is_not_found || is_link_name_of(library, linked[1]))) {
      return &library;
    }
  }
  const Message* const first = log.first_error();
  const HostLibrary* const library =
      host_library_with_header(first != nullptr ? first->missing_header : "");
  return library != nullptr && !is_header_installed(library->installed_header) ? library : nullptr;
}

class Verifier {
 public:
  Verifier(const Plan& plan, bool is_emulated)
      : copy_(plan), build_(copy_.spare_folder()), is_emulated_(is_emulated) {}

  std::vector<TargetVerdict> run() {
    std::vector<std::string> configure = {
        "cmake", "-S", copy_.root().string(), "-B", build_.string(), "-DCMAKE_BUILD_TYPE=Release"};
    prefer_ninja(configure, build_);
    request_cmake_project(build_);
    if (const Outcome outcome = run_cmake(configure); outcome.status != 0) {
      return {failure_of("", outcome)};
    }
    // All are built at once first, which uses every processor. Asking for each then tells which
    // failed, and gives a log that has only its errors.
    std::ignore = build(words_to_keep_going());
    std::vector<TargetVerdict> verdicts;
    for (const ConfiguredTarget& target : read_cmake_project(build_).targets) {
      if (!target.is_compiled || target.name.starts_with("cuweld_")) {
        continue;
      }
      const Outcome outcome = build({"--target", target.name});
      verdicts.push_back(outcome.status == 0 ? TargetVerdict{target.name}
                                             : failure_of(target.name, outcome));
    }
    std::ranges::sort(verdicts, {}, &TargetVerdict::target);
    return verdicts;
  }

 private:
  [[nodiscard]] Outcome run_cmake(const std::vector<std::string>& words) const {
    Command command = is_emulated_ ? emulated(words, false) : Command{words};
    command.environment["LC_ALL"] = "C";
    Outcome outcome = run_process(command);
    if (!outcome.trouble.empty()) {
      throw missing_cmake();
    }
    return outcome;
  }

  [[nodiscard]] Outcome build(const std::vector<std::string>& more) const {
    const unsigned jobs = std::max(1U, std::thread::hardware_concurrency());
    std::vector<std::string> words = {"cmake",   "--build",    build_.string(),     "--config",
                                      "Release", "--parallel", std::to_string(jobs)};
    words.insert(words.end(), more.begin(), more.end());
    return run_cmake(words);
  }

  [[nodiscard]] std::vector<std::string> words_to_keep_going() const {
    if (fs::exists(build_ / "build.ninja")) {
      return {"--", "-k", "0"};
    }
    if (fs::exists(build_ / "Makefile")) {
      return {"--", "-k"};
    }
    return {};
  }

  TargetVerdict failure_of(const std::string& target, const Outcome& outcome) {
    const std::string output = outcome.output + outcome.errors;
    if (const std::optional<Error> refusal = refusal_in(output)) {
      return {target, refusal->what(), refusal->fix()};
    }
    if (const std::optional<Error> missing = missing_compiler_in(output)) {
      return {target, missing->what(), missing->fix()};
    }
    const Log log = read_log(output);
    if (const HostLibrary* const library = missing_library_in(log, output)) {
      return {target, fmt::format("{} was not found", library->title), how_to_install({library})};
    }
    if (!project_) {
      project_.emplace(copy_.root(), Project::BuildFiles::only_cmake);
    }
    const Findings findings = explain(log, *project_).findings;
    if (!findings.empty()) {
      const Finding& first = findings[0];
      const std::string place = first.place.is_in_tree()
                                    ? fmt::format("{}:{}: ", first.place.path(), first.place.line)
                                    : "";
      return {target, as_in_tree(place + first.message), as_in_tree(first.fix)};
    }
    const Message* const first = log.first_error();
    const std::string reason = as_in_tree(first != nullptr ? first->text : log.last_line);
    // A verdict with no reason says that the target builds.
    if (reason.empty()) {
      return {target,
              fmt::format("CMake ended with status {}, and gave no reason", outcome.status)};
    }
    return {target, reason};
  }

  [[nodiscard]] std::string as_in_tree(const std::string& text) const {
    return replace_all(text, copy_.root().generic_string() + "/", "");
  }

  TreeCopy copy_;
  fs::path build_;
  bool is_emulated_;
  std::optional<Project> project_;
};

}  // namespace

Verification verify_build(const Plan& plan) {
  const Toolkit toolkit = ask_modules();
  if (toolkit.refusal && on_windows) {
    throw Error(*toolkit.refusal);
  }
  const bool is_emulated = toolkit.refusal.has_value();
  Verification verification{is_emulated ? "the emulator" : "CUDA " + toolkit.version};
  if (is_emulated) {
    print_progress(fmt::format("note: {}", toolkit.refusal->what()));
    print_progress("note: the emulator takes some code that nvcc refuses");
  }
  print_progress(fmt::format("Building a copy with {}.", verification.toolkit));
  verification.verdicts = Verifier(plan, is_emulated).run();
  return verification;
}

}  // namespace cuweld
