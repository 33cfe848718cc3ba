#include "adopt/command_line.hpp"

#include <fmt/format.h>

#include "source/build_scripts.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// With its value joined on, and under nvcc's short name.
std::string in_short_form(const std::string& flag, const std::string& value) {
  const std::initializer_list<std::pair<std::string_view, std::string_view>> names = {
      {"--output-file=", "-o"},
      {"--include-path=", "-I"},
      {"--library-path=", "-L"},
      {"--library=", "-l"},
      {"--define-macro=", "-D"},
      {"--compiler-options=", "-Xcompiler="},
      {"--linker-options=", "-Xlinker="},
      {"--pre-include=", "-include="},
      {"--std=", "-std="},
      {"-imacros=", "-include="},
      {"-module=", "-J"},
      {"--x=", "-x"},
      {"-x=", "-x"},
      {"-I=", "-I"},
      {"--relocatable-device-code=", "-rdc="},
      {"--compiler-bindir=", "-ccbin="},
      {"-isystem=", "-I"},
      {"-isystem", "-I"},
      {"-iquote=", "-I"},
      {"-idirafter=", "-I"}};
  std::string joined = flag + (value.empty() || flag.size() == 2 ? "" : "=") + value;
  for (const auto& [spelling, name] : names) {
    if (joined.starts_with(spelling)) {
      return std::string(name) + joined.substr(spelling.size());
    }
  }
  return joined;
}

class FlagReader {
 public:
  FlagReader(CommandLine& line, const std::function<std::string(const std::string&)>& locate)
      : line_(line), locate_(locate) {}

  /// `wrapper` is what an option needs in front of it to reach its tool.
  void read(const std::vector<std::string>& words, Tool tool, const std::string& wrapper = {}) {
    for (std::size_t i = 0; i < words.size(); ++i) {
      if (!words[i].starts_with('-')) {
        line_.inputs.push_back(words[i]);
        note_library(search(words[i], R"(lib([^/]+)\.a$)")[1]);
        continue;
      }
      const bool has_value = takes_value(words[i], tool) && i + 1 < words.size();
      const std::string flag = in_short_form(words[i], has_value ? words[i + 1] : "");
      i += has_value ? 1 : 0;
      if (!read_goal(flag) && !read_preprocessor_flag(flag) && !read_linker_flag(flag) &&
          !is_decided_by_cuweld(flag)) {
        read_option(flag, tool, wrapper);
      }
    }
  }

 private:
  void note_library(const std::string& name) {
    if (takes_whole_archives_ && !name.empty()) {
      line_.link.whole_archives.insert("lib" + name);
    }
  }

  void pass_to_linker(const std::string& value) {
    if (contains(value, "whole-archive") || contains(value, "start-group")) {
      for (const std::string& word : split(value, ',')) {
        takes_whole_archives_ =
            word.ends_with("whole-archive") ? !contains(word, "no-") : takes_whole_archives_;
        line_.link.rescans_libraries =
            line_.link.rescans_libraries || word.ends_with("start-group");
        if (!word.starts_with('-') || word.starts_with("-l")) {
          read({word}, Tool::cxx);
        }
      }
    } else if (const Match script =
                   search(value, "^(--version-script|--dynamic-list|--script)[=,]([^,]+)$")) {
      add_once(line_.link.link_options,
               fmt::format("LINKER:{}=./{}", script[1], locate_(script[2])));
    } else if (matches(value, "^-B(static|dynamic)")) {
      add_once(line_.notes,
               "-Bstatic and -Bdynamic were dropped; to link a library statically, name its .a "
               "file in CMakeLists.txt");
    } else if (!matches(value, R"(^--?(rpath|R|soname|end-group|(no-)?as-needed|Map)|^/)")) {
      // CMake sets run paths and sonames.
      add_once(line_.link.link_options, "LINKER:" + value);
    }
  }

  bool read_goal(const std::string& flag) {
    const Match goal = search(
        flag,
        "^--?(c|compile|dc|device-c|dw|dlink|device-link|lib|shared|E|S|M|MM|ptx|cubin|fatbin)$");
    line_.link.is_separable =
        line_.link.is_separable || is_listed(flag, "-dc --device-c -rdc=true");
    if (goal && line_.goal != "-c") {
      line_.goal = is_listed(goal[1], "compile dc device-c dw") ? "-c"
                   : goal[1] == "device-link"                   ? "-dlink"
                                                                : "-" + goal[1];
    } else if (flag.starts_with("-o") && !flag.starts_with("-odir") && !flag.starts_with("-opt") &&
               flag != "-openmp") {
      line_.output = flag.substr(2);
    } else if (flag.starts_with("-x")) {
      line_.language = language_by_name("a." + (flag == "-xc++" ? "cpp" : flag.substr(2)));
    } else {
      return static_cast<bool>(goal);
    }
    return true;
  }

  bool read_preprocessor_flag(const std::string& flag) {
    if (const Match macro = search(flag, R"(^-[DU](\w+))")) {
      // The last word on a macro holds, and CMake would change their order.
      std::erase_if(line_.settings, [&](const Setting& one) {
        return one.kind == Setting::Kind::define
                   ? one.value.substr(0, one.value.find('=')) == macro[1]
                   : one.value == "-U" + macro[1];
      });
    }
    if (flag.starts_with("-D")) {
      add_once(line_.settings, {Setting::Kind::define, flag.substr(2)});
    } else if (flag.starts_with("-I")) {
      if (const std::string folder = locate_(flag.substr(2)); !is_in_toolkit(folder)) {
        add_once(line_.settings, {Setting::Kind::include, folder});
      }
    } else if (const Match standard = search(flag, R"(^-std=(?:c|gnu)(?:\+\+)?(\w\w)$)")) {
      const Match draft = search("0x=11 1y=14 1z=17 2a=20 2b=23 89=90 9x=99 1x=11 18=17 03=98",
                                 "\\b" + standard[1] + R"(=(\d+))");
      std::erase_if(line_.settings,
                    [](const Setting& one) { return one.kind == Setting::Kind::standard; });
      line_.settings.push_back({Setting::Kind::standard, draft ? draft[1] : standard[1]});
    } else if (flag.starts_with("-include=")) {
      add_once(line_.settings, {Setting::Kind::option, "-include " + locate_(flag.substr(9))});
    } else {
      return false;
    }
    return true;
  }

  bool read_linker_flag(const std::string& flag) {
    if (flag.starts_with("-l") && !is_listed(flag, "-lineinfo -link -lto")) {
      for (const std::string& name : split(flag.substr(2), ',')) {
        add_library(line_.link, name);
        note_library(name);
      }
    } else if (flag.starts_with("-L")) {
      if (const std::string folder = locate_(flag.substr(2)); !is_in_toolkit(folder)) {
        add_once(line_.link.library_folders, folder);
      }
    } else if (flag.starts_with("-Wl,") || flag.starts_with("-Xlinker=")) {
      pass_to_linker(flag.substr(flag.starts_with("-Wl,") ? 4 : 9));
    } else if (is_listed(
                   flag,
                   "-static -rdynamic -static-libgcc -static-libstdc++ -static-libgfortran")) {
      add_once(line_.link.link_options, flag);
    } else if (matches(flag, "^-(fopenmp(=.*)?|qopenmp|openmp|mp|pthread)$")) {
      line_.link.packages.insert(flag == "-pthread" ? "Threads" : "OpenMP");
    } else {
      return false;
    }
    return true;
  }

  /// The presets and the modules choose these.
  bool is_decided_by_cuweld(const std::string& flag) {
    if (matches(flag, "^-(deviceemu|-device-emulation|ccbin=.*)$")) {
      add_once(line_.notes,
               fmt::format("{} was dropped: {}", flag,
                           flag.starts_with("-ccbin")
                               ? "the modules choose the host compiler, or CUDAHOSTCXX does"
                               : "the emu preset takes its place"));
      return true;
    }
    return names_architecture(flag) ||
           matches(
               flag,
               R"(^-(O[0-3]?|g(gdb)?\d?|G|-(device-)?debug|-?lineinfo|-generate-line-info|m64|-machine=64|M(M?D|P|[FTQ].*)|J.*|-?cudart=.*|rdc=.*|fPI[CE]|fpi[ce]|pipe|v|-verbose|t\d+|-threads=.*|Wno-deprecated-gpu-targets|-?forward-unknown-to-host-\w+|-?keep|-?link)$)");
  }

  void read_option(const std::string& flag, Tool tool, const std::string& wrapper) {
    if (flag.starts_with("-Xcompiler=")) {
      read(split_words(replace_all(flag.substr(11), ",", " ")), Tool::cxx, "-Xcompiler=");
    } else if (flag.starts_with("-framework")) {
      add_once(line_.notes,
               replace_all(flag, "=", " ") + " was dropped: it is for macOS, which has no CUDA");
    } else if (matches(flag, "^-(Werror|-Werror=.*|Werror=all-warnings|m32|flto.*|dlto)$")) {
      add_once(
          line_.notes,
          flag + " was dropped, since it ties the build to one compiler's version or to 32 bits");
    } else {
      add_once(line_.settings,
               {Setting::Kind::option,
                (tool == Tool::nvcc && is_host_only_flag(flag) ? "-Xcompiler=" : wrapper) + flag});
      if (matches(flag, "^-(fsanitize=.*|pg|-coverage)$")) {
        add_once(line_.link.link_options, flag);
      }
    }
  }

  CommandLine& line_;
  bool takes_whole_archives_ = false;
  const std::function<std::string(const std::string&)>& locate_;
};

}  // namespace

bool names_architecture(std::string_view flag) {
  return matches(flag, "^--?(arch|gpu-architecture|code|gpu-code|gencode|generate-code)(=|$)");
}

CommandLine read_command_line(const std::vector<std::string>& arguments, Tool tool,
                              const std::function<std::string(const std::string&)>& locate) {
  CommandLine line;
  FlagReader(line, locate).read(arguments, tool);
  return line;
}

}  // namespace cuweld
