#include "driver/code_flags.hpp"

#include <algorithm>

#include "driver/host_tools.hpp"
#include "support/environment.hpp"

namespace cuweld::driver {
namespace {

// GCC has never seen CCCL's device code. It objects to names that change their meaning there, and
// to values that only some lanes set.
const Words gcc_flags_for_cccl = {"-fpermissive", "-Wno-maybe-uninitialized"};

Words common_flags(const Rewritten& code, bool is_clang) {
  // Device code puns types freely, has no errno, and is walked by its frame pointers. nvcc's
  // host compiler never sees it, so warnings about it must not stop the build.
  Words flags = {"-fno-strict-aliasing",
                 "-fno-math-errno",
                 "-fno-omit-frame-pointer",
                 "-fno-lto",
                 "-fwrapv",
                 "-Wno-error",
                 "-Wno-shadow",
                 "-Wno-attributes",
                 "-Wno-pedantic",
                 "-Wno-unused-function",
                 "-Wno-unused-parameter"};
  if (is_clang) {
    return flags + Words{"-Qunused-arguments",
                         "-fdebug-default-version=4",
                         "-Wno-unknown-warning-option",
                         "-Wno-parentheses-equality",
                         "-Wno-unused-value",
                         "-Wno-constant-logical-operand",
                         "-Wno-self-assign",
                         "-Wno-tautological-compare",
                         "-Wno-c++11-narrowing"};
  }
  // Unrolled as nvcc would, short loops keep their sums in registers between barriers.
  flags = flags + Words{"-fpeel-loops", "-fno-ipa-ra", "-fno-section-anchors"};
  // Under -fPIC, GCC would otherwise inline no device function that is not declared inline.
  flags.emplace_back("-fno-semantic-interposition");
  return code.observes_convergence ? flags + Words{"-fno-crossjumping", "-fno-tree-tail-merge",
                                                   "-fno-optimize-sibling-calls", "-fno-ipa-icf"}
                                   : flags;
}

Words flags_for_loops(const Rewritten& code, bool is_clang) {
  // The proof takes each jump through a pointer for a call.
  Words flags = {"-fno-jump-tables"};
  if (code.has_wider_vectors) {
    // Fusing a * b + c in the loops alone would give other results than the fibers do.
    flags.emplace_back("-ffp-contract=off");
  }
  // -fno-trapping-math would vectorise more, but GCC 12 then makes -0 of float(int(-0.5f)).
  return flags + (is_clang ? Words{"-Wno-pass-failed"}
                           : Words{"-ftree-vectorize", "-fvect-cost-model=dynamic",
                                   "--param=vect-max-version-for-alias-checks=40"});
}

/// The checker has its own functions behind these sanitizers' hooks. Stronger optimisation would
/// merge accesses, and with them their lines.
Words checking_flags(bool is_clang) {
  const Words flags = {"-O1", "-fsanitize=thread,alignment", "-fno-optimize-sibling-calls"};
  return flags +
         (is_clang ? Words{"-mllvm", "-tsan-distinguish-volatile", "-mllvm",
                           "-tsan-instrument-read-before-write", "-mllvm",
                           "-tsan-instrument-func-entry-exit=0", "-mllvm",
                           "-simplifycfg-sink-common=false"}
                   : Words{"-Wno-tsan", "-fno-tree-sra", "-fno-toplevel-reorder",
                           "-fno-ipa-reference-addressable", "--param=tsan-distinguish-volatile=1",
                           "--param=tsan-instrument-func-entry-exit=0"});
}

bool has_host_flag(const Options& options, std::initializer_list<std::string_view> starts) {
  return std::ranges::any_of(starts, [&](std::string_view start) {
    return std::ranges::any_of(options.compiler_flags,
                               [&](const std::string& flag) { return flag.starts_with(start); });
  });
}

}  // namespace

// nvcc optimises device code unless it is given -G. A lone -g means that gdb is to be used.
std::string optimisation_of_cuda(const Options& options) {
  if (options.device_debug || (options.host_debug && options.optimisation.empty())) {
    return "0";
  }
  return options.optimisation.empty() ? "2" : options.optimisation;
}

RewriteOptions rewrite_options(const Options& options, Side side) {
  // Debuggers, checkers and counts of lines need the kernel as it was written.
  const bool is_observed = optimisation_of_cuda(options) == "0" || is_checking() ||
                           has_host_flag(options, {"-O0", "--coverage", "-fprofile", "-fsanitize"});
  const bool wants_fibers = environment_variable("CUWELD_FIBERS") == "1";
  return {.separable = options.separable,
          .side = side,
          .is_debugged = options.host_debug || options.device_debug,
          .splits_kernels = side != Side::host && !is_observed && !wants_fibers,
          .has_own_target = has_host_flag(options, {"-march", "-mfma", "-ffp-contract"})};
}

Words code_flags(const Preprocessed& file, const Rewritten& code) {
  const bool is_clang = file.is_from_clang();
  Words flags = common_flags(code, is_clang) + code.library_calls.flags(is_clang);
  if (is_checking()) {
    flags = flags + checking_flags(is_clang);
  }
  if (code.has_loops) {
    flags = flags + flags_for_loops(code, is_clang);
  }
  if (file.includes_cccl() && !is_clang) {
    flags = flags + gcc_flags_for_cccl;
  }
  return flags;
}

}  // namespace cuweld::driver
