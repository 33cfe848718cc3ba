#include "driver/compile.hpp"

#include <fmt/format.h>

#include "driver/assembly.hpp"
#include "driver/code_flags.hpp"
#include "driver/loops/proof.hpp"
#include "driver/loops/splitter.hpp"
#include "driver/refusals.hpp"
#include "driver/rewrite.hpp"
#include "support/process.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"

namespace cuweld::driver {
namespace {

const Words device_pass = {"-D__CUDA_ARCH__=800"};

/// Every instruction of PTX ends with a semicolon, which the asm in the C library's headers and in
/// the emulator's own does not have.
bool may_have_ptx(const Preprocessed& file) {
  const Tokens& tokens = file.tokens();
  for (Index at = 0; at < tokens.size(); ++at) {
    if (tokens.is_word(at) && tokens.is_any(at, "asm __asm __asm__") &&
        tokens.text(tokens.inside(tokens.find_outside(at, "( ;"))).find(';') != std::string::npos) {
      return true;
    }
  }
  return false;
}

/// False only if preprocessing the file with __CUDA_ARCH__ is sure to give the same text.
bool may_test_architecture(const Preprocessed& file, const Words& command) {
  const auto mentions_it = [](std::string_view text) { return contains(text, "CUDA_ARCH__"); };
  const auto may_mention_it = [&](const std::string& name) {
    // The compiler's own markers are in brackets, or name its folder.
    const bool is_file = !name.starts_with('<') && !name.ends_with('/');
    return is_file && (!fs::is_regular_file(name) || mentions_it(read_file(name)));
  };
  const std::set<std::string> files = file.included_files();
  return files.empty() || std::ranges::any_of(command, mentions_it) ||
         std::ranges::any_of(files, may_mention_it);
}

/// Runs a compiler that has just failed once more, for its errors in plain English.
std::string errors_of(const Words& command) {
  return run_process(
             {.arguments = command + Words{"-fsyntax-only", "-w", "-fdiagnostics-color=never"},
              .environment = {{"LC_ALL", "C"}}})
      .errors;
}

class Compilation {
 public:
  Compilation(const std::string& source, const std::string& output, const Options& options,
              const HostTools& tools)
      : source_(source),
        output_(output),
        options_(options),
        tools_(tools),
        language_(language_of(source, options)) {}

  void run() {
    const Words to_output = output_.empty() ? Words{} : Words{"-o", output_};
    if (options_.goal == Goal::dependencies || options_.goal == Goal::preprocess) {
      tools_.run(front_end() + (language_ == Language::cuda ? device_pass : Words{}) +
                 dependency_flags(options_.dependency_file) + Words{"-E"} + to_output);
    } else if (language_ != Language::cuda) {
      compile_host(to_output);
    } else {
      compile_cuda();
    }
  }

 private:
  /// Flags that both preprocessing and compiling need, since some of them define macros.
  [[nodiscard]] Words compiler() const {
    Words command = tools_.bare_compiler();
    if (language_ != Language::c) {
      // The emulator's headers need C++11, and nvcc allows GNU extensions whatever -std says.
      const std::string year = options_.standard.substr(options_.standard.rfind('+') + 1);
      command.push_back("-std=gnu++" + (is_listed(year, "98 03") ? "11" : year));
    }
    if (language_ == Language::cuda) {
      command.push_back("-O" + optimisation_of_cuda(options_));
    } else if (!options_.optimisation.empty()) {
      command.push_back("-O" + options_.optimisation);
    }
    if (options_.host_debug || options_.device_debug || is_checking()) {
      command.emplace_back("-g");
    }
    const Words with_user_flags = tools_.compiler();
    command.insert(command.end(), with_user_flags.begin() + 1, with_user_flags.end());
    return command;
  }

  [[nodiscard]] Words front_end() const {
    Words command = compiler();
    if (language_ == Language::cuda) {
      command = command + Words{"-D__CUDACC__", "-D__CUDACC_EXTENDED_LAMBDA__",
                                "-D__CUDACC_RELAXED_CONSTEXPR__", "-include",
                                (toolkit_root() / "include/cuda_runtime.h").string()};
    }
    if (options_.separable) {
      command.emplace_back("-D__CUDACC_RDC__");
    }
    if (options_.device_debug && language_ == Language::cuda) {
      command.emplace_back("-D__CUDACC_DEBUG__");
    }
    return command + tools_.preprocessor_flags() +
           Words{"-x", language_ == Language::c ? "c" : "c++", source_};
  }

  [[nodiscard]] std::string dependency_file() const {
    return options_.dependency_file.empty() ? fs::path(output_).replace_extension(".d").string()
                                            : options_.dependency_file;
  }

  [[nodiscard]] Words dependency_flags(const std::string& file) const {
    if (options_.dependency_mode.empty()) {
      return {};
    }
    fs::path target = options_.dependency_target;
    if (target.empty()) {
      target = options_.goal == Goal::dependencies
                   ? options_.output_folder / fs::path(source_).filename().replace_extension(".o")
                   : fs::path(output_);
    }
    return Words{options_.dependency_mode, "-MQ", target.string()} +
           (file.empty() ? Words{} : Words{"-MF", file}) +
           (options_.phony_dependencies ? Words{"-MP"} : Words{});
  }

  [[nodiscard]] std::string scratch(std::string_view ending) const {
    return tools_.scratch(fs::path(source_).stem().string() + std::string(ending));
  }

  /// A Makefile's rule that lists the source's headers, with those that are not there.
  [[nodiscard]] std::string headers_wanted() const {
    return run_process({.arguments = front_end() + Words{"-M", "-MG"}}).output;
  }

  [[nodiscard]] std::string preprocess_for_host() const {
    const std::string host = scratch(".host.ii");
    try {
      tools_.run(front_end() + dependency_flags(dependency_file()) + Words{"-E", "-o", host});
    } catch (const StepFailed&) {
      refuse_missing_headers(headers_wanted());
      throw;
    }
    return options_.dry_run ? "" : read_file(host);
  }

  /// It is kept quiet, as it would repeat the host's warnings.
  [[nodiscard]] std::string preprocess_for_device(const Words& flags = {}) const {
    const std::string device = scratch(".device.ii");
    tools_.run(front_end() + device_pass + flags + dependency_flags(scratch(".device.d")) +
               Words{"-w", "-E", "-o", device});
    if (options_.dry_run) {
      return "";
    }
    if (!options_.dependency_mode.empty()) {
      const std::string rules = read_file(dependency_file());
      if (const std::string device_rule = read_file(scratch(".device.d"));
          !contains(rules, device_rule)) {
        write_file(dependency_file(), rules + device_rule);
      }
    }
    return read_file(device);
  }

  /// Tells this file's private names from those of other files.
  [[nodiscard]] std::string tag_for(const Preprocessed& file) const {
    const std::size_t of_text = std::hash<std::string_view>{}(file.text());
    return fmt::format("{:x}", of_text ^ fs::hash_value(fs::absolute(source_)));
  }

  struct Compiled {
    /// Empty if it needed no changes, and the object has been written.
    std::string assembly;
    std::set<std::string> device_variables;
  };

  struct CopiesFailed {
    std::string errors;
  };

  /// A copy that runs in loops could fail to compile where its kernel does not, and the user's own
  /// errors should be given once. So an attempt with copies is quiet. The second leaves out those
  /// that the errors name, and the last has none.
  [[nodiscard]] Compiled compile_side(Preprocessed& original, Side side) const {
    refuse_real_toolkit_headers(original);
    RewriteOptions settings = rewrite_options(options_, side);
    std::optional<Preprocessed> afresh;
    for (;; afresh.emplace(original.text())) {
      try {
        return compile_rewritten(afresh ? *afresh : original, settings);
      } catch (const CopiesFailed& failure) {
        settings.splits_kernels = !afresh && loops::names_a_copy(failure.errors);
        settings.earlier_errors = failure.errors;
        if (!settings.splits_kernels) {
          report({"all kernels of " + source_ +
                  " keep their fibers, because it did not compile with copies"});
        }
      }
    }
  }

  void report(const std::vector<std::string>& verdicts) const {
    if (options_.verbose) {
      for (const std::string& verdict : verdicts) {
        print_progress("cuweld: " + verdict);
      }
    }
  }

  [[nodiscard]] Compiled compile_rewritten(Preprocessed& file,
                                           const RewriteOptions& settings) const {
    const Side side = settings.side;
    const Rewritten code = rewrite(file, settings);
    const std::string rewritten = scratch(side == Side::host ? ".host.ii" : ".device.ii");
    write_file(rewritten, code.text);
    const Words command =
        compiler() + code_flags(file, code) + Words{"-x", "c++-cpp-output", rewritten};
    const auto run = [&](const Words& step) {
      try {
        tools_.run(command + step);
      } catch (const StepFailed&) {
        name_what_is_not_emulated(file, errors_of(command));
        throw;
      }
    };
    if (side == Side::both && !code.library_calls.redirects_new() && !code.has_loops) {
      report(code.verdicts);
      run({"-c", "-o", output_});
      return {};
    }
    const std::string assembly = fs::path(rewritten).replace_extension(".s").string();
    // The device's side has given the warnings.
    const Words step = (side == Side::host ? Words{"-w"} : Words{}) + Words{"-S", "-o", assembly};
    if (!code.has_loops) {
      run(step);
    } else if (std::optional<std::string> errors = tools_.errors_of_attempt(command + step)) {
      throw CopiesFailed{std::move(*errors)};
    }
    report(code.verdicts);
    Compiled compiled{options_.dry_run ? "" : read_file(assembly), code.device_variables};
    if (code.has_loops) {
      loops::Proof proof = loops::prove_copies(compiled.assembly);
      report(proof.verdicts);
      compiled.assembly = std::move(proof.assembly);
    }
    // All of the device's side becomes private later.
    if (side != Side::device && code.library_calls.redirects_new()) {
      compiled.assembly = with_private_standard_library(compiled.assembly, tag_for(file));
    }
    return compiled;
  }

  void compile_host(const Words& to_output) const {
    try {
      tools_.run(front_end() + dependency_flags(dependency_file()) + Words{"-c"} + to_output);
    } catch (const StepFailed&) {
      const std::string text = run_process({.arguments = front_end() + Words{"-E"}}).output;
      refuse_missing_headers(headers_wanted());
      name_what_is_not_emulated(Preprocessed(text), errors_of(front_end()));
      throw;
    }
  }

  void compile_cuda() const {
    const std::string host_text = preprocess_for_host();
    Preprocessed host(host_text);
    if (!may_test_architecture(host, front_end()) && !may_have_ptx(host)) {
      compile_once(host);
      return;
    }
    std::string device_text = preprocess_for_device();
    const bool has_one_side = device_text == host_text;
    // The header for inline PTX takes time to compile, so only a file that needs it gets it.
    if (may_have_ptx(Preprocessed(device_text))) {
      device_text = preprocess_for_device({"-DCUWELD_INLINE_PTX"});
    }
    Preprocessed device(device_text);
    if (has_one_side) {
      compile_once(device);
    } else {
      compile_twice(host, device);
    }
  }

  void compile_once(Preprocessed& file) const {
    if (const Compiled both = compile_side(file, Side::both); !both.assembly.empty()) {
      write_file(scratch(".s"), both.assembly);
      tools_.run(tools_.compiler() + Words{"-w", "-c", scratch(".s"), "-o", output_});
    }
  }

  void compile_twice(Preprocessed& host_file, Preprocessed& device_file) const {
    const Compiled device = compile_side(device_file, Side::device);
    const Compiled host = compile_side(host_file, Side::host);
    const Sides joined = join_sides({host.assembly, device.assembly}, device.device_variables,
                                    tag_for(device_file), options_.separable);
    const Sides files{scratch(".host.s"), scratch(".device.s")};
    write_file(files.host, joined.host);
    write_file(files.device, joined.device);
    tools_.run(tools_.bare_compiler() +
               Words{"-r", "-nostdlib", files.host, files.device, "-o", output_});
  }

  const std::string& source_;
  const std::string& output_;
  const Options& options_;
  const HostTools& tools_;
  Language language_;
};

}  // namespace

Language language_of(const std::string& input, const Options& options) {
  const std::string extension = fs::path(input).extension().string();
  if (is_listed(extension, ".o .obj .a .lib .so .lo") || input.find(".so.") != std::string::npos) {
    return Language::none;
  }
  const std::string name = options.language.empty() ? extension : "." + options.language;
  if (name == ".cu") {
    return Language::cuda;
  }
  if (name == ".c") {
    return Language::c;
  }
  if (is_listed(name, ".c++ .cc .cpp .cxx .C")) {
    return Language::cxx;
  }
  if (is_listed(name, ".ptx .cubin .fatbin")) {
    throw Error(input + " is GPU code, which the emulator cannot run",
                "build from the .cu file that it came from");
  }
  throw Error(options.language.empty()
                  ? fmt::format("nvcc does not know what to do with '{}'", input)
                  : fmt::format("-x {} names no language", options.language),
              "name sources .cu, .c or .cpp, or say which they are with -x cu, -x c or -x c++");
}

void compile(const std::string& source, const std::string& output, const Options& options,
             const HostTools& tools) {
  if (!options.dry_run && !fs::exists(source)) {
    throw Error(source + ": no such file", "check its name and the current folder");
  }
  Compilation(source, output, options, tools).run();
}

}  // namespace cuweld::driver
