// The machine's compilers, driver and Visual Studio, which no source shows.

#include <algorithm>

#include "diagnose/catalogue.hpp"

namespace cuweld {
namespace {

std::optional<Finding> nowhere(const Evidence& evidence) { return about(evidence.subject, {}); }
std::optional<Finding> at_link(const Evidence& evidence) {
  return about(evidence.subject, evidence.link_place());
}

std::optional<Finding> at_setting(const Evidence& evidence, const SettingForms& forms) {
  return about(evidence.subject, first_known({setting_place(evidence.project, forms),
                                              compile_place(evidence.project, nullptr)}));
}

std::optional<Finding> in_cuda_builds(const Evidence& evidence) {
  return evidence.log.mentions_cuda || evidence.project.uses_cuda() || !evidence.project.has_code()
             ? at_link(evidence)
             : std::nullopt;
}

std::optional<Finding> explain_mixed_toolkits(const Evidence& evidence) {
  // If symbols without a version are missing too, then the whole runtime is.
  const auto is_plain_symbol = [](const Message& one) {
    return matches(one.symbol, "^_*cuda(?!.*_v2)");
  };
  if (contains(evidence.message.symbol, "_v2") &&
      std::ranges::any_of(evidence.log.messages, is_plain_symbol)) {
    return std::nullopt;
  }
  return at_setting(evidence, {.value = R"(cuda-\d)"});
}

std::optional<Finding> explain_missing_at_run(const Evidence& evidence) {
  if (!evidence.message.symbol.empty()) {
    return std::nullopt;
  }
  // Windows' exit status does not say which library it was.
  if (matches(evidence.subject, "^[0-]")) {
    return in_cuda_builds({evidence.message, evidence.log, evidence.project, "a DLL"});
  }
  return at_link(evidence);
}

std::optional<Finding> at_toolkit_import(const Evidence& evidence) {
  const std::vector<Place>& imports = evidence.project.build().toolkit_imports;
  return about({}, imports.empty() ? Place() : imports[0]);
}

/// A pattern for the names of the toolkit's shared libraries.
std::string shared_libraries() {
  std::vector<std::string_view> names;
  for (const Library& library : cuda_libraries()) {
    if (library.is_in_toolkit() && library.form == Library::Form::shared) {
      names.push_back(library.link_name);
    }
  }
  return fmt::format("(?:{})", fmt::join(names, "|"));
}

}  // namespace

std::vector<Cause> machine_causes() {
  return {
      {.id = "host-compiler-too-new",
       .summary = "the host compiler is one that this toolkit does not accept",
       .why = "Each toolkit takes GCC, clang and MSVC only up to the versions of its day.",
       .fix = "give nvcc an older one with -ccbin, such as -ccbin g++-12, or set CUDAHOSTCXX for "
              "CMake; in Visual Studio, choose an older toolset; or use a newer toolkit",
       .signs =
           {
               {"unsupported (?:GNU|clang|Microsoft Visual Studio) version",
                "#error -- unsupported GNU version!"},
               {"too new for CUDA", "cuweld: g++ 16 is too new for CUDA 13.0"},
               {R"(this is MSVC \d+, and CUDA)",
                "cuweld: this is MSVC 1950, and CUDA 13.0 accepts 1920 to 1949."},
               {"STL1002", "error STL1002: Unexpected compiler version"},
               {R"((?:floatn|mathcalls|amxtile|cmath).*identifier ["']_Float(?:32|64|128))",
                R"(mathcalls.h(9): error: identifier "_Float32" is undefined)"},
               {R"(floatn[\w-]*\.h\(\d+\): error)",
                "bits/floatn.h(86): error: invalid combination"},
               {R"(std_function\.h.*parameter packs not expanded)",
                "std_function.h:435: error: parameter packs not expanded"},
               {"exception specification is incompatible.*(?:cospi|sinpi|rsqrt)",
                R"(exception specification is incompatible with that of "cospi")"},
           },
       .explain =
           [](const Evidence& e) {
             return at_setting(e, {Role::host_compiler,
                                   {"CMAKE_CUDA_HOST_COMPILER", "CUDA_HOST_COMPILER", "CUDAHOSTCXX",
                                    "PlatformToolset"}});
           }},
      {.id = "mixed-toolkits",
       .summary = "parts of two CUDA toolkits are used in one build",
       .why = "nvcc, the headers and the libraries must all come from one toolkit.",
       .fix = "make PATH, CUDA_HOME and every -I and -L name the same toolkit, then build from a "
              "clean folder; cuweld doctor shows which are in play",
       .signs =
           {
               {"compiler and CUDA toolkit headers are incompatible",
                "CUDA compiler and CUDA toolkit headers are incompatible"},
               {"two toolkits are in play", "cuweld: two toolkits are in play"},
               {R"(Unsupported \.version [\d.]+; current version)",
                "Unsupported .version 8.8; current version is '8.0'"},
               {"newer than toolkit", "nvlink fatal : Input file 'a.o' newer than toolkit"},
               {R"(ABI version '\d+' is incompatible)",
                "Input file 'a.o' ABI version '8' is incompatible"},
               {R"('__cudaLaunch' (?:was not declared|passed \d+ arguments))",
                "'__cudaLaunch' was not declared in this scope"},
               {R"(macro ["']__cudaLaunch["'])", R"(macro "__cudaLaunch" passed 2 arguments)"},
               {R"(undefined symbol: \w+, version libcu\w+\.so)",
                "undefined symbol: cudaGetDriverEntryPoint, version libcudart.so.12"},
               {"conflicting CUDA installs", "Found two conflicting CUDA installs"},
               {"detected CUDA version .* mismatches",
                "The detected CUDA version (12.1) mismatches the version"},
               {R"(libcudart\.so[.\d]*, needed by .* may conflict)",
                "libcudart.so.12, needed by liba.so, may conflict with libcudart.so.13"},
               {"undefined (?:reference to|symbol:) '?cudaGetDeviceProperties_v2",
                "undefined reference to 'cudaGetDeviceProperties_v2'"},
               {R"(undefined (?:reference to|symbol:) '?__nvJitLink\w+_1\d)",
                "undefined symbol: __nvJitLinkAddData_12_1"},
           },
       .explain = explain_mixed_toolkits},
      {.id = "nvcc-not-found",
       .summary = "nvcc is not where the build looks for it",
       .why = "The toolkit's installer does not put it on PATH, and its folder's name changes with "
              "each version.",
       .fix = "add the toolkit's bin folder to PATH; with no toolkit, put cuweld emulate -- before "
              "your build command (on Windows, in WSL)",
       .signs =
           {
               {"nvcc'?: (?:[Cc]ommand )?not found", "sh: 1: nvcc: not found"},
               {"nvcc'?: No such file", "make: nvcc: No such file or directory"},
               {"command not found: nvcc", "zsh: command not found: nvcc"},
               {"'nvcc' is not recognized",
                "'nvcc' is not recognized as an internal or external command"},
           },
       .explain =
           [](const Evidence& e) {
             return at_setting(e, {.variables = {"PATH", "CUDA_PATH"}, .value = "/nvcc"});
           }},
      {.id = "driver-library-missing",
       .summary = "the driver's library, libcuda, is missing or is only the toolkit's stub",
       .why = "It comes with the NVIDIA driver. The one in the toolkit's stubs folder is for "
              "linking only.",
       .fix = "install the driver, or start the container with --gpus all; take any stubs folder "
              "out of LD_LIBRARY_PATH and the run path; with no GPU, use cuweld run (on Windows, "
              "in WSL)",
       .signs =
           {
               {R"(libcuda\.so\.1(?:: |, needed))", "libcuda.so.1: cannot open shared object file"},
               {"is a stub library|StubLibrary|STUB_LIBRARY", "CUDA driver is a stub library"},
               {R"(nvcuda\.dll)", "nvcuda.dll was not found"},
               {"Found no NVIDIA driver", "RuntimeError: Found no NVIDIA driver on your system"},
           },
       .explain = nowhere},
      {.id = "cudart-not-found-at-run",
       .summary = "the program cannot find {0} when it starts",
       .why = "The loader does not search the toolkit's folder, and -L counts only while linking.",
       .fix = "link with -Wl,-rpath,/usr/local/cuda/lib64 or put that folder on LD_LIBRARY_PATH "
              "(on Windows, the toolkit's bin folder on PATH); or link -lcudart_static",
       .signs =
           {
               {fmt::format(R"(\b(lib{}\.so[.\d]*)(?:: | => not))", shared_libraries()),
                "libcudart.so.13: cannot open shared object file"},
               {fmt::format(R"(\b({}\w*64_\d+\.dll))", shared_libraries()),
                "cublas64_12.dll was not found"},
               {"(0xC0000135|-1073741515)", "exited with code -1073741515"},
           },
       .explain = explain_missing_at_run,
       .example = "libcudart.so.13"},
      {.id = "driver-insufficient",
       .summary = "the NVIDIA driver is missing, or older than the toolkit that built the program",
       .why = "The runtime says the same in both cases. CUDA 13 needs driver 580, and CUDA 12 "
              "needs 525.",
       .fix = "run nvidia-smi: if that fails, install a driver or pass the GPU to the container; "
              "otherwise update the driver or build with an older toolkit. With no GPU, use cuweld "
              "run (on Windows, in WSL)",
       .signs =
           {
               {"driver version is insufficient",
                "CUDA driver version is insufficient for CUDA runtime version"},
               {"InsufficientDriver|INSUFFICIENT_DRIVER", "cudaErrorInsufficientDriver"},
               {"compiled with an unsupported toolchain|UnsupportedPtxVersion",
                "the provided PTX was compiled with an unsupported toolchain"},
               {"driver (?:on your system )?is too old",
                "The NVIDIA driver on your system is too old"},
               {"has no NVIDIA driver", "this machine has no NVIDIA driver"},
           },
       .explain = nowhere},
      {.id = "no-kernel-image",
       .summary = "the program has no code for this GPU",
       .why = "Machine code runs only on its own generation of GPU, and PTX only on that or a "
              "newer one.",
       .fix = "build for the number that nvidia-smi --query-gpu=compute_cap --format=csv shows, as "
              "in -arch=sm_86 or CUDAARCHS=86",
       .signs =
           {
               {"no kernel image is available",
                "no kernel image is available for execution on the device"},
               {"NoKernelImageForDevice|NO_BINARY_FOR_GPU", "cudaErrorNoKernelImageForDevice"},
               {"invalid device function", "CUDA error: invalid device function"},
           },
       .explain =
           [](const Evidence& e) {
             return at_setting(e, {Role::architecture,
                                   {"CMAKE_CUDA_ARCHITECTURES", "CUDA_ARCHITECTURES", "CUDAARCHS"},
                                   R"((sm|compute)_\d)"});
           }},
      {.id = "no-device",
       .summary = "the driver finds no GPU",
       .why = "There is none, or CUDA_VISIBLE_DEVICES, a container or a batch system hides it.",
       .fix = "check nvidia-smi and CUDA_VISIBLE_DEVICES; to run on the CPU, use cuweld run (on "
              "Windows, in WSL)",
       .signs =
           {
               {"no CUDA-capable device", "no CUDA-capable device is detected"},
               {"cudaErrorNoDevice|CUDA_ERROR_NO_DEVICE", "cuInit: CUDA_ERROR_NO_DEVICE"},
               {"no NVIDIA GPU is visible", "error: no NVIDIA GPU is visible"},
           },
       .explain = nowhere},
      {.id = "msvc-runtime-mismatch",
       .summary = "nvcc and cl compile for different C runtimes",
       .why = "One of them was given /MT and the other /MD, or only one a debug runtime.",
       .fix = "choose the same Runtime Library under C/C++ and under CUDA C/C++, Host; in CMake, "
              "set CMAKE_MSVC_RUNTIME_LIBRARY and remove /MT and /MD from the flags",
       .signs = {{"LNK2038.*(?:RuntimeLibrary|_ITERATOR_DEBUG_LEVEL)",
                  "LNK2038: mismatch detected for 'RuntimeLibrary'"}},
       .explain = in_cuda_builds},
      {.id = "msvc-platform-mismatch",
       .summary = "32-bit and 64-bit code are linked together",
       .why = "CUDA is 64-bit only.",
       .fix = "set the platform to x64 for every project; with CMake, pass -A x64 or use an x64 "
              "Native Tools Command Prompt",
       .signs = {{"LNK1112", "LNK1112: module machine type 'x64' conflicts with 'x86'"}},
       .explain = in_cuda_builds},
      {.id = "msvc-integration-missing",
       .summary = "Visual Studio does not have the CUDA build rules that the project asks for",
       .why = "They are installed for one toolkit version, and only into a Visual Studio that was "
              "there at the time.",
       .fix = "change the version in the .vcxproj to the one installed, or copy the toolkit's "
              "extras\\visual_studio_integration\\MSBuildExtensions to Visual Studio's "
              "BuildCustomizations folder",
       .signs =
           {
               {"MSB4019.*CUDA",
                R"(MSB4019: The imported project "CUDA 11.8.props" was not found)"},
               {"No CUDA toolset found|has no CUDA toolset", "No CUDA toolset found."},
               {R"(CUDA_PATH_V\w+ leads to no toolkit)",
                "Visual Studio has rules for CUDA 12.4, but CUDA_PATH_V12_4 leads to no toolkit."},
               {"CUDA Toolkit .*directory '' does not exist",
                "The CUDA Toolkit v12.4 directory '' does not exist"},
           },
       .explain = at_toolkit_import},
      {.id = "msvc-compiler-not-found",
       .summary = "nvcc cannot find a Visual Studio compiler that it can use",
       .why = "On Windows it needs cl.exe, which is on PATH only in Visual Studio's own prompts.",
       .fix = "build from an x64 Native Tools Command Prompt, or name the folder of cl.exe with "
              "-ccbin",
       .signs =
           {
               {"Cannot find compiler 'cl.exe'",
                "nvcc fatal : Cannot find compiler 'cl.exe' in PATH"},
               {"cannot find a supported version of Microsoft Visual Studio",
                "nvcc cannot find a supported version of Microsoft Visual Studio"},
           },
       .explain = nowhere},
      {.id = "msvc-traditional-preprocessor",
       .summary = "the toolkit's headers refuse cl's traditional preprocessor",
       .why = "From CUDA 13.2, Thrust, CUB, libcu++ and cooperative groups need the standard one, "
              "which cl uses only when told to.",
       .fix =
           "give nvcc -Xcompiler=/Zc:preprocessor, and cl /Zc:preprocessor. In Visual Studio, add "
           "the first under CUDA C/C++, Command Line, and set C/C++, Preprocessor, Use Standard "
           "Conforming Preprocessor. cuweld's CMake modules do both, after cuweld update",
       .signs =
           {{"with traditional preprocessor is used",
             "fatal error C1189: #error:  MSVC/cl.exe with traditional preprocessor is used."}},
       .explain = in_cuda_builds},
      {.id = "tool-missing",
       .summary = "a tool that the build needs is missing or does not work",
       .why = "Projects need CMake 3.25 or newer and a C++ compiler, and cuweld new needs Python "
              "with Jinja2.",
       .fix = "install what cuweld doctor names"},
  };
}

}  // namespace cuweld
