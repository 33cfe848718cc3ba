// What the link line lacks.

#include <algorithm>

#include "diagnose/catalogue.hpp"

namespace cuweld {
namespace {

using Kind = Message::Kind;

constexpr std::string_view cuda_libraries =
    R"(cuda|cudart\w*|cudadevrt|cublas\w*|cufft\w*|curand\w*|cusparse\w*|cusolver\w*|culibos|npp\w+|nvrtc\w*|nvToolsExt)";

// gold goes on after this, to list all that the library would have had.
constexpr std::string_view library_not_found = R"((cannot|unable to) find (library )?-lcu)";

/// Calls `visit` with each link whose every word is known, and what goes into it.
template <typename Visit>
void for_each_link(const Project& project, Visit visit) {
  for (const Invocation& link : project.invocations()) {
    if (link.links() && !link.has_unknowns && !link.is_conditional &&
        link.flag("^--?shared$") == nullptr) {
      visit(link, project.linked_by(link));
    }
  }
}

const SourceFile* first_cu_file(const std::vector<Linked>& linked) {
  const auto found = std::ranges::find_if(linked, [](const Linked& one) {
    return one.source->kind == FileKind::cuda && one.compile->tool == Tool::nvcc;
  });
  return found != linked.end() ? found->source : nullptr;
}

/// The first function of `library` that a file is sure to call. An empty name means the runtime.
std::string_view first_call(const Project& project, const SourceFile& file,
                            const std::function<bool(std::string_view library)>& is_wanted) {
  for (const Function& function : file.outline.functions) {
    for (const Mention& call :
         only_if(!function.is_device && !function.is_template, function.calls)) {
      if (call.text.starts_with("cu") || call.text.starts_with('n')) {
        const std::string_view library = library_of(call.text);
        if (call.condition.holds_in_cuda() &&
            (!library.empty() || matches(call.text, "^cuda[A-Z]")) && is_wanted(library) &&
            !project.declares(call.text)) {
          return call.text;
        }
      }
    }
  }
  return {};
}

Place link_of(const Project& project, const SourceFile& listed) {
  const Place listing = project.cmake_listing(listed);
  const Place link =
      project.cmake_link_of(search(listing.file->line(listing.line), R"(\(\s*([^\s)]+))")[1]);
  return link.file != nullptr ? link : project.link_place();
}

void check_runtime(const Project& project, Findings& findings) {
  for_each_link(project, [&](const Invocation& link, const std::vector<Linked>& linked) {
    const bool needs_it =
        first_cu_file(linked) != nullptr || std::ranges::any_of(linked, [&](const Linked& one) {
          return !first_call(project, *one.source, &std::string_view::empty).empty();
        });
    if (needs_it && link.tool != Tool::nvcc && link.lacks("cudart|^-M?cuda")) {
      findings.push_back(about({}, link.place()));
    }
  });
  // CMake adds the runtime only to targets that have .cu files.
  if (!project.is_plain_cmake() ||
      project.build_mentions(R"(cudart|CUDA::|cuweld_use_cuda|_LIBRAR|\.cu\b|LANGUAGE\s)")) {
    return;
  }
  for (const SourceFile& file : project.files()) {
    const Place listing = project.cmake_listing(file);
    if (listing.file != nullptr &&
        matches(listing.file->line(listing.line), "(?i)add_executable") &&
        !first_call(project, file, &std::string_view::empty).empty()) {
      findings.push_back(about({}, link_of(project, file)));
    }
  }
}

Finding unlinked(std::string_view function, Place place) {
  const std::string_view library = library_of(function);
  Finding finding = about(function, std::move(place));
  if (library != "cuda") {
    finding.fix = fmt::format(
        "add -l{0} after the objects on the link line; in CMake, link CUDA::{0} or use "
        "cuweld_use_cuda(TARGET LIBRARIES {0}); in Visual Studio, add {0}.lib to Additional "
        "Dependencies",
        library);
  }
  return finding;
}

void check_libraries(const Project& project, Findings& findings, bool driver) {
  const auto look = [&](const SourceFile& source,
                        const std::function<bool(std::string_view)>& is_absent,
                        const Place& place) {
    const std::string_view call = first_call(project, source, [&](std::string_view library) {
      return !library.empty() && (library == "cuda") == driver && is_absent(library);
    });
    if (!call.empty()) {
      findings.push_back(unlinked(call, place));
    }
  };
  for_each_link(project, [&](const Invocation& link, const std::vector<Linked>& linked) {
    for (const Linked& one : linked) {
      look(
          *one.source,
          [&](std::string_view library) {
            return link.lacks(fmt::format(R"((-l|--library=|,){}(_static\w*)?(,|$))", library));
          },
          link.place());
    }
  });
  for (const SourceFile& file : project.files()) {
    if (file.is_code() && project.is_plain_cmake() && project.cmake_listing(file).file != nullptr) {
      look(
          file,
          [&](std::string_view library) {
            return !project.build_mentions(driver ? R"(cuda_driver|(-l|\s)cuda\b|CUDA_LIB)"
                                                  : fmt::format("(?i){}|nvml", library));
          },
          link_of(project, file));
    }
  }
}

void check_order(const Project& project, Findings& findings) {
  for_each_link(project, [&](const Invocation& link, const std::vector<Linked>& /*linked*/) {
    const auto is_cuda = [](const ScriptWord& word) {
      return matches(word.text, fmt::format("^-l({})$", cuda_libraries));
    };
    auto last_input = link.flags.begin() + static_cast<std::ptrdiff_t>(link.flags_before_inputs);
    for (auto word = last_input; word != link.flags.end(); ++word) {
      // An archive that the same file makes is an input too.
      last_input = word->text.starts_with("-l") && !is_cuda(*word) &&
                           contains(link.file->text(), "lib" + word->text.substr(2) + ".a")
                       ? word
                       : last_input;
    }
    const auto early = std::find_if(link.flags.begin(), last_input, is_cuda);
    if (link.tool != Tool::nvcc && early != last_input &&
        std::none_of(last_input, link.flags.end(),
                     [&](const ScriptWord& word) { return word.text == early->text; }) &&
        link.lacks("start-group|no-as-needed")) {
      // Debian's linker lets a shared library come first, and Ubuntu's does not.
      findings.push_back(
          about(early->text, link.place(),
                early->text.ends_with("_static") || link.flag("--as-needed") != nullptr));
    }
  });
}

/// A library of the project's own that is named before the code that calls it.
std::optional<Finding> explain_own_order(const Evidence& evidence) {
  const Project& project = evidence.project;
  for (const Definition& one : project.functions(function_name(evidence.message.symbol))) {
    for (const Invocation& link : only_if(
             one.function->has_body && one.file->kind == FileKind::cuda, project.invocations())) {
      for (std::size_t i = 0; link.links() && i < link.flags_before_inputs; ++i) {
        const std::string& flag = link.flags[i].text;
        if (flag.starts_with("-l") && contains(link.file->text(), "lib" + flag.substr(2) + ".a") &&
            !matches(flag, "^-lcu")) {
          return about(flag, link.place());
        }
      }
    }
  }
  return std::nullopt;
}

/// The symbol is missing although its library is there, with something after it.
std::optional<Finding> explain_order(const Evidence& evidence) {
  const std::string& symbol = evidence.message.symbol;
  const std::string library =
      matches(symbol, "^_*cuda[A-Z]") ? "cudart" : std::string(library_of(symbol));
  if (contains(symbol, "RegisterLinkedBinary") || evidence.search_log(library_not_found)) {
    return std::nullopt;
  }
  if (library.empty()) {
    return explain_own_order(evidence);
  }
  const std::string flag =
      fmt::format(R"((?:-l{0}(?:_static)?\b|\S*lib{0}(?:_static)?\.(?:a|so)\b))", library);
  const std::string user =
      R"((?:[^-\s]\S*\.(?:o|a|c|cpp|cc|f90)\b|-l(?!cu|stdc|(?:m|dl|rt|pthread|gomp|gfortran)\b)))";
  for (auto command = evidence.log.commands.rbegin(); command != evidence.log.commands.rend();
       ++command) {
    if (const Match early = search(
            *command, fmt::format(R"(^(?!.*nvcc ).*\s({0})(?!.*\s{0}).*\s{1})", flag, user))) {
      return about(early[1], evidence.link_place());
    }
  }
  const Place place = evidence.link_place();
  for (const Invocation& link : evidence.project.invocations()) {
    const ScriptWord* const word = link.flag("^" + flag);
    if (word != nullptr && link.tool != Tool::nvcc && link.file == place.file &&
        link.line == place.line && !word->is_conditional &&
        (word < link.flags.data() + link.flags_before_inputs ||
         std::any_of(
             word + 1, link.flags.data() + link.flags.size(),
             [&](const ScriptWord& later) { return matches(later.text, "^" + user); }))) {
      return about(word->text, place);
    }
  }
  // CMake puts these flags before the objects.
  const Place flags = evidence.project.in_build_files(
      R"((LINKER_FLAGS|LINK_FLAGS|link_options|CMAKE_\w+_FLAGS)[^)]*)" + flag);
  return flags.file != nullptr ? std::optional(about("-l" + library, flags)) : std::nullopt;
}

void check_library_path(const Project& project, Findings& findings) {
  // Enabling CUDA, or linking any CUDA:: target, may bring the folder with it.
  if (project.is_plain_cmake() &&
      !project.build_mentions(R"((?i:link_directories)|-L|LIBRARY_PATH|CUDA::|\bCUDA\b|cuweld)")) {
    const std::string bare = fmt::format(
        R"((?i:link_libraries)\s*\([^)]*[\s"](?:-l)?(?!cuda\b)({})[\s")])", cuda_libraries);
    if (const Place link = project.in_build_files(bare); link.file != nullptr) {
      findings.push_back(about(search(link.file->text(), bare)[1], link));
    }
  }
  for (const Invocation& link : project.invocations()) {
    const ScriptWord* const library =
        link.links() ? link.flag(fmt::format("^-l(?!cuda$)({})$", cuda_libraries)) : nullptr;
    if (library != nullptr && link.tool != Tool::nvcc && !link.is_conditional &&
        link.lacks(R"(^-(L|Wl,-L)(?!\.?/?$))")) {
      findings.push_back(about(library->text.substr(2), link.place(), !library->is_conditional));
    }
  }
}

void check_cxx_runtime(const Project& project, Findings& findings) {
  for_each_link(project, [&](const Invocation& link, const std::vector<Linked>& linked) {
    const bool has_launch = std::ranges::any_of(linked, [](const Linked& one) {
      return one.source->kind == FileKind::cuda && !one.source->outline.launches.empty();
    });
    if (has_launch && (link.tool == Tool::c || link.tool == Tool::fortran) &&
        link.lacks(R"(-l(std)?c\+\+|cxxlib)")) {
      findings.push_back(about({}, link.place()));
    }
  });
}

void check_device_link(const Project& project, Findings& findings) {
  if (project.build_mentions("-dlink|--device-link")) {
    return;
  }
  for_each_link(project, [&](const Invocation& link, const std::vector<Linked>& linked) {
    const auto separable = std::ranges::find_if(linked, [](const Linked& one) {
      return one.source->kind == FileKind::cuda &&
             one.compile->flag("^(-dc|--device-c|-rdc=true|--relocatable-device-code=true)$") !=
                 nullptr;
    });
    if (link.tool != Tool::nvcc && separable != linked.end()) {
      findings.push_back(about({}, link.place()));
    }
  });
}

std::optional<Finding> on_link_line(const Evidence& evidence) {
  return about(evidence.subject, evidence.link_place());
}

std::optional<Finding> explain_library_path(const Evidence& evidence) {
  if (!evidence.message.symbol.empty()) {
    return std::nullopt;
  }
  Finding finding = about(evidence.subject, evidence.link_place());
  if (const Match wheel = evidence.search_log(R"((/[^"\s]*/nvidia/cu\d+)/bin/)")) {
    finding.fix = fmt::format(
        "the nvcc from pip looks in lib64, and its libraries are in lib: run ln -s lib {}/lib64, "
        "or leave CUDA out of project() and call cuweld_enable_cuda()",
        wheel[1]);
  }
  return finding;
}

/// A function that only looks like CUDA's is the project's own mistake.
bool has_other_cause(const Evidence& evidence) {
  return evidence.search_log(library_not_found) || contains(evidence.message.symbol, "(") ||
         evidence.message.symbol.ends_with('_') ||
         std::ranges::any_of(evidence.project.functions(evidence.message.symbol),
                             [](const Definition& one) { return one.function->has_body; });
}

std::optional<Finding> explain_library(const Evidence& evidence, bool driver) {
  const std::string_view library = library_of(evidence.message.symbol);
  return !library.empty() && (library == "cuda") == driver && !has_other_cause(evidence)
             ? std::optional(unlinked(evidence.message.symbol, evidence.link_place()))
             : std::nullopt;
}

}  // namespace

std::vector<Cause> library_causes() {
  return {
      {.id = "cuda-library-path-missing",
       .summary = "the linker cannot find the {0} library",
       .why = "Only nvcc knows where the toolkit's libraries are.",
       .fix = "add -L/usr/local/cuda/lib64, or wherever your toolkit is, and its stubs folder for "
              "-lcuda; in CMake, link the CUDA:: target and not the bare name; in Visual Studio, "
              "add $(CudaToolkitLibDir) to Additional Library Directories",
       .sign =
           R"(ld\b.*[ '](?:-l|lib)(cuda|cudart\w*|cudadevrt|cublas\w*|cufft\w*|curand\w*|cusparse\w*|cusolver\w*|culibos|npp\w+|nvrtc\w*)\b(?!\.so\.)|LNK11(?:04|81).*['"\\](cuda|cudart\w*|cudadevrt|cublas\w*|cufft\w*|curand\w*|cusparse\w*|cusolver\w*|npp\w+|nvrtc\w*)\.lib)",
       .explain = explain_library_path,
       .check = check_library_path,
       .example = "cudart"},
      {.id = "device-link-missing",
       .summary = "separable device code is linked without a device link",
       .why = "Objects from -dc or -rdc=true need a step of nvcc's before the host's linker can "
              "use them.",
       .fix = "link with nvcc, or run this and add link.o to the link line; in CMake, use "
              "cuweld_use_cuda(TARGET SEPARABLE)\nnvcc -dlink OBJECTS -o link.o",
       .sign = "cudaRegisterLinkedBinary|__fatbinwrap",
       .kind = Kind::undefined_symbol,
       .explain = on_link_line,
       .check = check_device_link},
      {.id = "link-order",
       .summary = "{0} comes before the objects that need it",
       .why = "The linker takes from a library only what it has been asked for so far.",
       .fix =
           "move {0} to the end of the link line; in a Makefile, put it in LDLIBS and not LDFLAGS",
       .sign = ".",
       .kind = Kind::undefined_symbol,
       .explain = explain_order,
       .check = check_order,
       .example = "-lcudart"},
      {.id = "cudart-not-linked",
       .summary = "the CUDA runtime is not on the link line",
       .why = "nvcc adds it by itself. gcc, g++, gfortran and link.exe do not.",
       .fix = "add -L/usr/local/cuda/lib64 -lcudart after the objects; in CMake, call "
              "cuweld_use_cuda() on the target or link CUDA::cudart_static; in Visual Studio, add "
              "cudart_static.lib and build for x64",
       .sign = "^_*cuda[A-Z]",
       .kind = Kind::undefined_symbol,
       .explain =
           [](const Evidence& e) { return has_other_cause(e) ? std::nullopt : on_link_line(e); },
       .check = check_runtime},
      {.id = "driver-api-not-linked",
       .summary = "{0} belongs to the driver API, which is not on the link line",
       .why =
           "Functions that start with cu, not cuda, are in libcuda, which comes with the driver.",
       .fix = "add -lcuda, and -L/usr/local/cuda/lib64/stubs where no driver is installed; in "
              "CMake, link CUDA::cuda_driver",
       .sign = "^cu[A-Z]",
       .kind = Kind::undefined_symbol,
       .explain = [](const Evidence& e) { return explain_library(e, true); },
       .check = [](const Project& p, Findings& f) { check_libraries(p, f, true); },
       .example = "cuInit"},
      {.id = "cuda-library-not-linked",
       .summary = "{0} is in a CUDA library that is not on the link line",
       .why = "Not even nvcc links cuBLAS, cuFFT and the others by itself.",
       .fix = "add the library, such as -lcublas, after the objects; in CMake, use "
              "cuweld_use_cuda(TARGET LIBRARIES cublas)",
       .sign = "^cu|^n[pv]",
       .kind = Kind::undefined_symbol,
       .explain = [](const Evidence& e) { return explain_library(e, false); },
       .check = [](const Project& p, Findings& f) { check_libraries(p, f, false); },
       .example = "cublasSgemm"},
      {.id = "libstdcxx-not-linked",
       .summary = "the C++ runtime is not on the link line",
       .why = ".cu files are C++, even when they look like C.",
       .fix = "add -lstdc++ after the objects, or link with g++ or nvcc",
       .sign =
           R"(^(?:__cxa_|__gxx_personality|operator (?:new|delete)|std::(?:ios_base|cout|cerr|__throw|terminate|basic_ostream|ostream|allocator<char>)|vtable for __cxxabi))",
       .kind = Kind::undefined_symbol,
       .explain =
           [](const Evidence& e) {
             return e.log.mentions_cuda || e.project.uses_cuda() ? on_link_line(e) : std::nullopt;
           },
       .check = check_cxx_runtime},
  };
}

}  // namespace cuweld
