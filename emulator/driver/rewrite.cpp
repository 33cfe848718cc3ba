#include "driver/rewrite.hpp"

#include <fmt/format.h>

#include "cuda/not_emulated.hpp"
#include "driver/host_tools.hpp"
#include "driver/kernels.hpp"
#include "driver/lockstep.hpp"
#include "driver/loops/proof.hpp"
#include "driver/ptx/translate.hpp"
#include "driver/variables.hpp"
#include "driver/waiting.hpp"
#include "source/declarations.hpp"
#include "source/launch_syntax.hpp"
#include "support/error.hpp"

namespace cuweld::driver {
namespace {

constexpr std::string_view cuda_qualifiers =
    "__host__ __device__ __global__ __shared__ __constant__ __managed__";

class Rewriter {
 public:
  Rewriter(Preprocessed& file, const RewriteOptions& options)
      : file_(file),
        tokens_(file.tokens()),
        options_(options),
        variables_(file, options.separable),
        bounds_(file.tokens()),
        volatile_names_(file),
        waits_(file, volatile_names_, options.separable),
        lockstep_(file, volatile_names_),
        copies_(file, volatile_names_, waits_.watched_loops(), options) {}

  Rewritten run() {
    for (Index at = 0; at < tokens_.size(); ++at) {
      if (removed_.contains(at)) {
        continue;
      }
      if (tokens_[at].text.starts_with("__")) {
        rewrite_keyword(at);
      } else if (starts_launch(tokens_, at)) {
        rewrite_launch(at);
      } else if (defines_class_from_global_scope(at)) {
        file_.blank({at, at + 1});
      }
      if (device_code_.contains(at) && tokens_.is_word(at)) {
        rewrite_device_word(at);
      }
    }
    drop_nvcc_pragmas();
    return {.text = file_.finish() + library_calls_.redirections(file_) +
                    (copies_.is_any_made() ? loops::text_for_proof() : ""),
            .device_variables = variables_.names(),
            .observes_convergence = observes_convergence_,
            .library_calls = library_calls_,
            .has_loops = copies_.is_any_made(),
            .has_wider_vectors = copies_.has_wider_vectors(),
            .verdicts = copies_.verdicts()};
  }

 private:
  void rewrite_keyword(Index at) {
    if (tokens_.is_any(at, cuda_qualifiers)) {
      file_.blank({at, at + 1});
      if (at >= head_end_) {
        rewrite_declaration(at);
      }
    } else if (tokens_[at] == "__grid_constant__") {
      file_.blank({at, at + 1});
    } else if (tokens_[at] == "__launch_bounds__") {
      file_.blank({at, tokens_.after(at + 1)});
    } else if (tokens_[at] == "__noinline__" && !tokens_.is_any(at + 1, ") , ]")) {
      file_.replace(at, "__attribute__((noinline))");
    } else if (tokens_[at] == "__cluster_dims__") {
      throw Error(file_.place(at) + ": " +
                      not_emulated(tokens_[at].text, missing_feature_with(tokens_[at].text)),
                  std::string(way_round_emulator));
    }
  }

  /// nvcc takes `struct ::std::hash<T> { ... }`, and GCC refuses its first `::`.
  [[nodiscard]] bool defines_class_from_global_scope(Index at) const {
    return tokens_[at] == "::" && tokens_.is_any(at - 1, "struct class") &&
           tokens_[at - 2] == ">" && tokens_.is_any(tokens_.find_outside(at, ": { ; ("), ": {");
  }

  void rewrite_declaration(Index qualifier) {
    if (tokens_[qualifier - 1] == "]" && tokens_[tokens_.partner(qualifier - 1) + 1] != "[") {
      const Index body = tokens_.find_outside(qualifier, "{ ;");
      head_end_ = body;
      if (enter_device_code({qualifier, body}, {qualifier, tokens_.after(body)})) {
        let_threads_meet("", {body, tokens_.after(body)});
      }
      return;
    }
    const Declaration declaration = read_declaration(tokens_, start_of_declaration(qualifier));
    head_end_ = declaration.name;
    if (!declaration.is_function) {
      variables_.rewrite(declaration, device_code_.contains(qualifier),
                         kernel_body_.contains(qualifier));
    } else if (declaration.body) {
      rewrite_function(declaration, {*declaration.body, declaration.span.end}, qualifier);
    } else {
      bounds_.note(declaration);
    }
  }

  /// Steps back over a type that is defined in place, as in: struct { int n; } __shared__ x;
  [[nodiscard]] Index start_of_declaration(Index qualifier) const {
    const Index start = declaration_start(tokens_, qualifier);
    const Index open = tokens_.partner(start - 1);
    const bool follows_type =
        tokens_[start - 1] == "}" &&
        (tokens_.is_any(open - 1, "struct union") || tokens_.is_any(open - 2, "struct union"));
    return follows_type ? declaration_start(tokens_, open) : start;
  }

  void rewrite_function(const Declaration& function, Span body, Index qualifier) {
    const bool is_entered = enter_device_code(function.head(), {function.parameters, body.end});
    const bool converges = tokens_.mentions(body, "__activemask coalesced_threads") ||
                           has_ptx_that_observes_convergence(tokens_, body);
    observes_convergence_ = observes_convergence_ || converges;
    if (is_entered && !tokens_.mentions(function.head(), "constexpr consteval")) {
      let_threads_meet(tokens_[function.name].text, body);
    }
    if (tokens_.mentions(function.head(), "__global__")) {
      kernel_body_ = body;
      rewrite_kernel(file_, function, body.first, bounds_.of(function), options_, copies_);
      if (options_.side == Side::host) {
        removed_ = body;
      }
    } else if (can_do_without(function, body)) {
      file_.insert_before(body.first, "{ ::cuweld::emulator::called_on_host(); }");
      file_.remove(body);
      removed_ = body;
    } else if (converges && !tokens_.mentions(function.head(), "always_inline __always_inline__")) {
      // The runtime tells one call of it from another by the return address.
      file_.insert_before(qualifier, "__attribute__((noinline))");
    }
  }

  /// Without __CUDA_ARCH__, CCCL's device functions call others that are undefined on purpose. They
  /// also take long to compile. A body is needed where it gives a type or a constant.
  [[nodiscard]] bool can_do_without(const Declaration& function, Span body) const {
    return options_.side == Side::host && !is_host_code_too_ &&
           device_code_.first == function.parameters &&
           file_.origin_of(body.first) == Origin::cccl &&
           !tokens_.mentions(function.head(), "constexpr consteval auto");
  }

  /// False for host code, and for what lies within device code already.
  bool enter_device_code(Span head, Span code) {
    if (device_code_.contains(code.first) || !tokens_.mentions(head, "__device__ __global__")) {
      return false;
    }
    device_code_ = code;
    is_host_code_too_ = tokens_.mentions(head, "__host__");
    return true;
  }

  /// Marks the places where the code counts on other threads running without saying so.
  void let_threads_meet(std::string_view name, Span body) {
    if (options_.side != Side::host) {
      waits_.rewrite(name, body);
      lockstep_.rewrite(name, device_code_, body);
    }
  }

  void rewrite_launch(Index at) {
    const std::optional<LaunchSyntax> launch = read_launch(tokens_, at);
    if (!launch) {
      throw Error(file_.place(at) + ": this launch is incomplete",
                  "write it as kernel<<<blocks, threads>>>(arguments)");
    }
    driver::rewrite_launch(file_, *launch);
  }

  void rewrite_device_word(Index at) {
    if (options_.side != Side::host) {
      library_calls_.note(tokens_[at].text);
    }
    if (tokens_[at] == "static" && options_.side != Side::host) {
      register_static(read_declaration(tokens_, declaration_start(tokens_, at)));
    } else if (tokens_[at] == "cudaDeviceSynchronize" && !is_host_code_too_ &&
               options_.side != Side::host) {
      throw Error(file_.place(at) + ": CUDA 12 removed cudaDeviceSynchronize from device code",
                  "move what follows it to a kernel of its own, and launch that into the stream "
                  "cudaStreamTailLaunch");
    } else if (tokens_.is_any(at, "asm __asm __asm__")) {
      rewrite_assembly(at);
    } else if (tokens_.is_any(at, "__restrict__ __restrict") && tokens_.is_word(at + 1) &&
               tokens_[at + 2] != "[") {
      // It would let the compiler keep memory in registers across a barrier. Where it is not on a
      // variable itself, it is part of a type that others must agree on.
      file_.blank({at, at + 1});
    }
  }

  /// Makes a function's static variable known to the runtime, as a __device__ variable is.
  void register_static(const Declaration& declaration) {
    const bool is_read_only = tokens_.mentions(declaration.head(), "const constexpr") &&
                              !tokens_.mentions(declaration.head(), "*");
    if (is_read_only || tokens_.mentions(declaration.head(), "__shared__ constexpr")) {
      return;
    }
    const bool is_hosts_too = is_host_code_too_ && options_.side == Side::both;
    for (const Declarator& variable : declaration.variables) {
      const std::string call = fmt::format(
          "::cuweld::emulator::register_static(__builtin_addressof({0}), sizeof({0}), {1});",
          tokens_[variable.name].text, is_hosts_too);
      // The checker would take the flag behind a further static for the host's data.
      const std::string once = fmt::format(
          " __attribute__((unused)) static const bool cuweld_static_{} =", variable.name);
      file_.insert_after(declaration.span.end - 1, (is_checking() ? "" : once) + call);
    }
  }

  void rewrite_assembly(Index at) {
    if (options_.side != Side::host) {
      translate_assembly(file_, at);
    } else if (!is_host_code_too_) {
      drop_assembly(file_, at);
    }
  }

  void drop_nvcc_pragmas() {
    for (const Token& directive : file_.directives()) {
      const Tokens words(directive.text.substr(1));
      // CCCL asks GCC for as many copies as it allows, and would get them.
      const bool asks_to_unroll_all =
          words[1] == "GCC" && words[2] == "unroll" && words[3] == "65534";
      if (words[0] == "pragma" &&
          (words.is_any(1, "unroll nounroll hd_warning_disable") || asks_to_unroll_all ||
           words[1].text.starts_with("nv_") || words[1].text.starts_with("diag_"))) {
        file_.edits().replace(directive.text, "");
      }
    }
  }

  Preprocessed& file_;
  const Tokens& tokens_;
  RewriteOptions options_;
  Variables variables_;
  LaunchBounds bounds_;
  VolatileNames volatile_names_;
  Waits waits_;
  Lockstep lockstep_;
  loops::Copies copies_;
  LibraryCalls library_calls_;
  /// Further qualifiers before this token belong to a declaration that has been dealt with.
  Index head_end_ = 0;
  Span device_code_;
  Span kernel_body_;
  /// The last body that the host's side does without.
  Span removed_;
  bool is_host_code_too_ = false;
  bool observes_convergence_ = false;
};

}  // namespace

Rewritten rewrite(Preprocessed& file, const RewriteOptions& options) {
  return Rewriter(file, options).run();
}

}  // namespace cuweld::driver
