#include "driver/rewrite.hpp"

#include <fmt/format.h>

#include "driver/host_tools.hpp"
#include "driver/kernels.hpp"
#include "driver/ptx/translate.hpp"
#include "driver/variables.hpp"
#include "driver/waiting.hpp"
#include "source/declarations.hpp"
#include "support/error.hpp"

namespace cuweld::driver {
namespace {

constexpr std::string_view cuda_qualifiers =
    "__host__ __device__ __global__ __shared__ __constant__ __managed__";

constexpr std::string_view library_calls = "printf malloc free clock __assert_fail";

class Rewriter {
 public:
  Rewriter(Preprocessed& file, const RewriteOptions& options)
      : file_(file),
        tokens_(file.tokens()),
        options_(options),
        variables_(file, options.separable),
        waits_(file) {}

  Rewritten run() {
    for (Index at = 0; at < tokens_.size(); ++at) {
      if (removed_.contains(at)) {
        continue;
      }
      if (tokens_[at].text.starts_with("__")) {
        rewrite_keyword(at);
      } else if (starts_launch(tokens_, at)) {
        rewrite_launch(at);
      }
      if (device_code_.contains(at) && tokens_.is_word(at)) {
        rewrite_device_word(at);
      }
    }
    drop_nvcc_pragmas();
    // The checker cannot tell a device function's static variable from one of the host's.
    const char* const ending = has_static_variable_ && is_checking()
                                   ? "\nstatic const bool cuweld_has_statics = "
                                     "::cuweld::emulator::register_symbol(nullptr, 0, false);\n"
                                   : "";
    return {file_.edits().result() + ending, variables_.names(), observes_convergence_};
  }

 private:
  void rewrite_keyword(Index at) {
    if (tokens_.is_any(at, cuda_qualifiers)) {
      file_.blank({at, at + 1});
      if (at >= head_end_) {
        rewrite_declaration(at);
      }
    } else if (tokens_[at] == "__launch_bounds__") {
      file_.blank({at, tokens_.after(at + 1)});
    } else if (tokens_[at] == "__noinline__" && !tokens_.is_any(at + 1, ") , ]")) {
      file_.replace(at, "__attribute__((noinline))");
    } else if (tokens_[at] == "__cluster_dims__") {
      throw Error(file_.place(at) + ": thread block clusters are not emulated",
                  "the emulator has compute capability 8.0; put this kernel under #ifndef "
                  "__CUWELD_EMULATOR__");
    }
  }

  void rewrite_declaration(Index qualifier) {
    if (tokens_[qualifier - 1] == "]" && tokens_[qualifier - 2] != "]") {
      const Index body = tokens_.find_outside(qualifier, "{ ;");
      head_end_ = body;
      enter_device_code({qualifier, body}, {body, tokens_.after(body)});
      return;
    }
    const Declaration declaration = read_declaration(tokens_, start_of_declaration(qualifier));
    head_end_ = declaration.name;
    if (declaration.is_function && tokens_.is_any(declaration.name, library_calls)) {
      const Index close = tokens_.find_outside(declaration.span.end, "}");
      own_functions_[tokens_[declaration.name].text] = {declaration.name, close};
    }
    if (!declaration.is_function) {
      variables_.rewrite(declaration, device_code_.contains(qualifier),
                         kernel_body_.contains(qualifier));
    } else if (declaration.body) {
      rewrite_function(declaration, {*declaration.body, declaration.span.end}, qualifier);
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
    const bool is_constexpr = tokens_.mentions(function.head(), "constexpr consteval");
    enter_device_code(function.head(), {function.parameters, body.end}, is_constexpr);
    const bool converges = tokens_.mentions(body, "__activemask coalesced_threads");
    observes_convergence_ = observes_convergence_ || converges;
    if (tokens_.mentions(function.head(), "__global__")) {
      kernel_body_ = body;
      rewrite_kernel(file_, function, body.first, options_);
      if (options_.side == Side::host) {
        removed_ = body;
      }
    } else if (can_do_without(function, body)) {
      file_.insert_after(body.first, "::cuweld::emulator::called_on_host();");
      removed_ = tokens_.inside(body.first);
      file_.remove(removed_);
    } else if (converges && !tokens_.mentions(function.head(), "always_inline __always_inline__")) {
      // The runtime tells one call of it from another by the return address.
      file_.insert_before(qualifier, "__attribute__((noinline))");
    }
    if (device_code_.contains(body.first)) {
      waits_.note_function(function.name, body);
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

  void enter_device_code(Span head, Span code, bool is_constexpr = false) {
    if (!device_code_.contains(code.first) && tokens_.mentions(head, "__device__ __global__")) {
      device_code_ = code;
      is_host_code_too_ = tokens_.mentions(head, "__host__");
      is_constexpr_ = is_constexpr;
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
    has_static_variable_ =
        has_static_variable_ ||
        (tokens_[at] == "static" &&
         !tokens_.mentions({declaration_start(tokens_, at), tokens_.find_outside(at, "; = {")},
                           "__shared__ const constexpr"));
    if (tokens_.is_any(at, library_calls)) {
      if (calls_c_library(at)) {
        file_.insert_before(at, "cuweld_");
      }
    } else if (tokens_[at] == "cudaDeviceSynchronize" && !is_host_code_too_ &&
               options_.side != Side::host) {
      throw Error(file_.place(at) + ": CUDA 12 removed cudaDeviceSynchronize from device code",
                  "move what follows it to a kernel of its own, and launch that into the stream "
                  "cudaStreamTailLaunch");
    } else if (tokens_.is_any(at, "asm __asm __asm__")) {
      rewrite_assembly(at);
    } else if (tokens_.is_any(at, "__restrict__ __restrict") && !tokens_.is_any(at + 1, "* &")) {
      // It would let the compiler keep memory in registers across a barrier.
      file_.blank({at, at + 1});
    } else if (!is_constexpr_) {
      waits_.rewrite(at);
    }
  }

  [[nodiscard]] bool calls_c_library(Index at) const {
    const bool in_other_scope =
        tokens_[at - 1] == "::" && tokens_[at - 2] != "std" &&
        (tokens_[at - 2] == ">" ||
         (tokens_.is_word(at - 2) && !tokens_.is_any(at - 2, "return else")));
    const auto own = own_functions_.find(tokens_[at].text);
    const bool is_own =
        own != own_functions_.end() && own->second.contains(at) && tokens_[at - 1] != "::";
    return tokens_[at + 1] == "(" && !tokens_.is_any(at - 1, ". -> void") && !in_other_scope &&
           !is_own;
  }

  void rewrite_assembly(Index at) {
    if (options_.side != Side::host) {
      translate_assembly(file_, at);
    } else if (!is_host_code_too_) {
      file_.replace(at, "(void)0");
      file_.blank({at + 1, tokens_.after(tokens_.find_outside(at, "( ;"))});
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
  Waits waits_;
  /// Further qualifiers before this token belong to a declaration that has been dealt with.
  Index head_end_ = 0;
  Span device_code_;
  Span kernel_body_;
  /// The last body that the host's side does without.
  Span removed_;
  /// Where a member called, say, free hides the C library's.
  std::map<std::string_view, Span> own_functions_;
  bool is_host_code_too_ = false;
  bool is_constexpr_ = false;
  bool observes_convergence_ = false;
  bool has_static_variable_ = false;
};

}  // namespace

Rewritten rewrite(Preprocessed& file, const RewriteOptions& options) {
  return Rewriter(file, options).run();
}

}  // namespace cuweld::driver
