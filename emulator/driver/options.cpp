#include "driver/options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <functional>

#include "emulate/real_toolkit.hpp"
#include "support/environment.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace cuweld::driver {
namespace {

// These tune or describe code for a real GPU, so they change nothing here.
constexpr std::string_view idle_switches =
    "-lineinfo --generate-line-info -use_fast_math --use_fast_math -expt-relaxed-constexpr "
    "--expt-relaxed-constexpr -extended-lambda --extended-lambda -expt-extended-lambda "
    "--expt-extended-lambda -Wno-deprecated-gpu-targets --Wno-deprecated-gpu-targets -m64 --m64 "
    "-allow-unsupported-compiler --allow-unsupported-compiler -restrict --restrict -dlto --dlto "
    "-lto --lto -res-usage --resource-usage -src-in-ptx --source-in-ptx -no-compress --no-compress "
    "-extra-device-vectorization --extra-device-vectorization -err-no --display-error-number "
    "-no-err-no --no-display-error-number -Wext-lambda-captures-this --Wext-lambda-captures-this "
    "-Wdefault-stream-launch --Wdefault-stream-launch -Wmissing-launch-bounds "
    "--Wmissing-launch-bounds -nodlink --no-device-link -noprof --dont-use-profile -objtemp "
    "--objdir-as-tempdir -no-align-double --no-align-double -ewp --extensible-whole-program "
    "-nohdinitlist --no-host-device-initializer-list -nohdmoveforward "
    "--no-host-device-move-forward --use-local-env -use-local-env -noeh --no-exceptions "
    "-forward-unknown-to-host-linker --forward-unknown-to-host-linker";
constexpr std::string_view idle_settings =
    "-arch --gpu-architecture -code --gpu-code -gencode --generate-code -maxrregcount "
    "--maxrregcount -Xptxas --ptxas-options -Xnvlink --nvlink-options -Xcudafe --cudafe-options "
    "-Xfatbin --fatbin-options -Xcicc -Xarchive --archive-options -ftz --ftz -prec-div --prec-div "
    "-prec-sqrt --prec-sqrt -fmad --fmad -t --threads -split-compile --split-compile -dopt --dopt "
    "-default-stream --default-stream -cudadevrt --cudadevrt -Werror --Werror -diag-suppress "
    "--diag-suppress -diag-warn --diag-warn -diag-error --diag-error -compress-mode "
    "--compress-mode -static-global-template-stub --static-global-template-stub "
    "-device-entity-has-hidden-visibility --device-entity-has-hidden-visibility -Ofc "
    "--Ofast-compile -target-dir --target-directory -brief-diag --brief-diagnostics "
    "-ftemplate-backtrace-limit --ftemplate-backtrace-limit";
constexpr std::string_view gpu_outputs =
    "-ptx --ptx -cubin --cubin -fatbin --fatbin -optix-ir --optix-ir -ltoir --ltoir -cuda --cuda";

/// Splits at `separators`, except inside double quotes or after a backslash, as nvcc does.
Words split_list(std::string_view text, std::string_view separators, bool keep_quotes = false) {
  Words words(1);
  bool quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool is_escape =
        text[at] == '\\' && at + 1 < text.size() && (!keep_quotes || text[at + 1] == ',');
    if (is_escape) {
      words.back() += text[++at];
    } else if (!quoted && separators.find(text[at]) != std::string_view::npos) {
      words.emplace_back();
    } else {
      quoted = quoted != (text[at] == '"');
      words.back().append(text[at] != '"' || keep_quotes ? 1 : 0, text[at]);
    }
  }
  std::erase(words, "");
  return words;
}

constexpr std::string_view blanks = " \t\r\n";

class Reader {
 public:
  explicit Reader(const Words& arguments) : pending_(arguments.begin(), arguments.end()) {}

  Options read() {
    while (!pending_.empty()) {
      word_ = pending_.front();
      pending_.pop_front();
      name_ = word_.substr(0, word_.find('='));
      if (word_.starts_with('@')) {
        read_file_of_options(word_.substr(1));
      } else if (!word_.starts_with('-')) {
        options_.inputs.push_back(word_);
      } else if (!read_goal() && !read_switch() && !read_setting() && !read_list()) {
        read_other();
      }
    }
    if (!unknown_.empty() && !forwards_unknown_) {
      throw Error(
          fmt::format("nvcc has no option '{}'", unknown_[0]),
          fmt::format("if it is meant for the host compiler, write -Xcompiler {}", unknown_[0]));
    }
    return options_;
  }

 private:
  [[nodiscard]] bool is(std::string_view names) const { return is_listed(name_, names); }

  std::string value() {
    if (word_.size() > name_.size()) {
      return word_.substr(name_.size() + (word_[name_.size()] == '=' ? 1 : 0));
    }
    if (pending_.empty()) {
      throw Error(fmt::format("nothing follows {}", word_), "give it a value, or remove it");
    }
    std::string next = pending_.front();
    pending_.pop_front();
    return next;
  }

  void read_file_of_options(const std::string& file) {
    constexpr int most_files = 1000;
    if (++files_read_ > most_files) {
      throw Error(fmt::format("the options file {} includes itself", file), "remove that line");
    }
    const Words words = split_list(read_file(file), blanks);
    pending_.insert(pending_.begin(), words.begin(), words.end());
  }

  bool read_goal() {
    const std::initializer_list<std::pair<std::string_view, Goal>> goals = {
        {"-c --compile -dc --device-c -dw --device-w", Goal::compile},
        {"-E --preprocess", Goal::preprocess},
        {"-dlink --device-link", Goal::device_link},
        {"-lib --lib", Goal::archive},
        {"-link --link", Goal::link},
        {"-run --run", Goal::run},
        {"-V --version", Goal::version},
        {"-h --help", Goal::help},
        {"-arch-ls --list-gpu-arch", Goal::list_architectures},
        {"-code-ls --list-gpu-code", Goal::list_code}};
    const std::initializer_list<std::string_view> dependency_modes = {
        "-M --generate-dependencies", "-MM --generate-nonsystem-dependencies",
        "-MD --generate-dependencies-with-compile",
        "-MMD --generate-nonsystem-dependencies-with-compile"};
    for (const auto& [names, goal] : goals) {
      if (is(names)) {
        options_.goal = options_.goal == Goal::dependencies ? options_.goal : goal;
        options_.separable = options_.separable || is("-dc --device-c");
        return true;
      }
    }
    return std::any_of(
        dependency_modes.begin(), dependency_modes.end(), [&](std::string_view names) {
          if (is(names)) {
            options_.dependency_mode = names.substr(0, names.find(' '));
            options_.goal =
                options_.dependency_mode.ends_with('D') ? options_.goal : Goal::dependencies;
          }
          return is(names);
        });
  }

  bool read_switch() {
    const std::initializer_list<std::pair<std::string_view, bool*>> switches = {
        {"-g --debug", &options_.host_debug},
        {"-G --device-debug", &options_.device_debug},
        {"-v --verbose", &options_.verbose},
        {"-dryrun --dryrun", &options_.dry_run},
        {"-MP --generate-dependency-targets", &options_.phony_dependencies},
        {"-forward-unknown-to-host-compiler --forward-unknown-to-host-compiler "
         "-forward-unknown-opts --forward-unknown-opts",
         &forwards_unknown_}};
    for (const auto& [names, setting] : switches) {
      if (is(names)) {
        return *setting = true;
      }
    }
    if (is("-keep --keep -save-temps --save-temps")) {
      options_.keep_folder = options_.keep_folder.empty() ? "." : options_.keep_folder;
    } else if (is("-shared --shared")) {
      options_.linker_flags.emplace_back("-shared");
      options_.compiler_flags.emplace_back("-fPIC");
    } else if (is("-w --disable-warnings")) {
      options_.compiler_flags.emplace_back("-w");
    } else if (is("-pg --profile")) {
      options_.compiler_flags.emplace_back("-pg");
    } else if (is("-Wreorder --Wreorder -Wno-deprecated-declarations "
                  "--Wno-deprecated-declarations")) {
      options_.compiler_flags.push_back(name_.substr(name_.starts_with("--") ? 1 : 0));
    } else {
      return is(idle_switches);
    }
    return true;
  }

  bool read_setting() {
    const std::initializer_list<std::pair<std::string_view, std::string*>> settings = {
        {"-o --output-file", &options_.output},
        {"-odir --output-directory", &options_.output_folder},
        {"-x --x", &options_.language},
        {"-ccbin --compiler-bindir", &options_.host_compiler},
        {"-arbin --archiver-binary", &options_.archiver},
        {"-std --std", &options_.standard},
        {"-O --optimize", &options_.optimisation},
        {"-keep-dir --keep-dir", &options_.keep_folder},
        {"-MF --dependency-output", &options_.dependency_file},
        {"-MT --dependency-target-name", &options_.dependency_target}};
    for (const auto& [names, setting] : settings) {
      if (is(names)) {
        const bool is_bare_o = word_ == "-O" && (pending_.empty() || pending_.front().size() != 1);
        *setting = is_bare_o ? "1" : value();
        return true;
      }
    }
    if (is("-rdc --relocatable-device-code")) {
      options_.separable = value() == "true";
    } else if (is("-cudart --cudart")) {
      options_.link_runtime = value() != "none";
    } else if (is("-ftemplate-depth --ftemplate-depth")) {
      options_.compiler_flags.push_back("-ftemplate-depth=" + value());
    } else if (is("-m --machine")) {
      require_64_bits(value());
    } else if (is(idle_settings)) {
      value();
    } else {
      return false;
    }
    return true;
  }

  bool read_list() {
    struct List {
      std::string_view names;
      Words* words;
      std::string_view prefix;
      std::string_view separators = ",";
    };
    const std::initializer_list<List> lists = {
        {"-I --include-path", &options_.preprocessor_flags, "-I"},
        {"-isystem --system-include", &options_.preprocessor_flags, "-isystem"},
        {"-include --pre-include", &options_.preprocessor_flags, "-include"},
        {"-D --define-macro", &options_.preprocessor_flags, "-D"},
        {"-U --undefine-macro", &options_.preprocessor_flags, "-U"},
        {"-L --library-path", &options_.linker_flags, "-L"},
        {"-l --library", &options_.linker_flags, "-l"},
        {"-Xlinker --linker-options", &options_.linker_flags, "-Wl,", ", "},
        {"-Xcompiler --compiler-options", &options_.compiler_flags, "", ", "},
        {"-run-args --run-args", &options_.run_arguments, "", ", "}};
    for (const List& list : lists) {
      if (is(list.names)) {
        for (const std::string& item : split_list(value(), list.separators, list.prefix == "-D")) {
          list.words->push_back(std::string(list.prefix) + item);
        }
        return true;
      }
    }
    if (is("-optf --options-file")) {
      const Words files = split_list(value(), ",");
      std::for_each(files.rbegin(), files.rend(),
                    [&](const std::string& file) { read_file_of_options(file); });
      return true;
    }
    return false;
  }

  static void require_64_bits(const std::string& bits) {
    if (bits != "64") {
      throw Error(fmt::format("the emulator cannot build {}-bit code", bits), "remove -m" + bits);
    }
  }

  void read_other() {
    if (is(gpu_outputs)) {
      throw Error(fmt::format("{} asks for GPU code, which the emulator does not make", word_),
                  "leave this step out of emulated builds, or use NVIDIA's nvcc for it");
    }
    // One-letter options may have their value attached.
    name_ = word_.substr(0, 2);
    const bool is_number =
        word_.size() > 2 && std::isdigit(static_cast<unsigned char>(word_[2])) != 0;
    if ((is("-I -D -U -L -l") && read_list()) ||
        ((is("-O -o") || (is("-t -m") && is_number)) && read_setting())) {
      return;
    }
    unknown_.push_back(word_);
    (word_.starts_with("-Wl,") ? options_.linker_flags : options_.compiler_flags).push_back(word_);
  }

  std::deque<std::string> pending_;
  std::string word_;
  std::string name_;
  Options options_;
  Words unknown_;
  bool forwards_unknown_ = false;
  int files_read_ = 0;
};

}  // namespace

Options read_options(Words arguments) {
  const Words before = split_list(environment_variable("NVCC_PREPEND_FLAGS"), blanks);
  const Words after = split_list(environment_variable("NVCC_APPEND_FLAGS"), blanks);
  arguments.insert(arguments.begin(), before.begin(), before.end());
  arguments.insert(arguments.end(), after.begin(), after.end());
  std::erase(arguments, real_nvcc_trap);
  return Reader(arguments).read();
}

}  // namespace cuweld::driver
