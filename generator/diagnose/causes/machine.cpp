// The machine's compilers, driver and Visual Studio, which no source shows.

#include <algorithm>

#include "diagnose/catalogue.hpp"

namespace cuweld {
namespace {

std::optional<Finding> nowhere(const Evidence& evidence) { return about(evidence.subject, {}); }
std::optional<Finding> at_link(const Evidence& evidence) {
  return about(evidence.subject, evidence.link_place());
}

std::optional<Finding> at_setting(const Evidence& evidence, const std::string& expression) {
  const Place setting = evidence.project.in_build_files(expression);
  return about(evidence.subject,
               setting.file != nullptr ? setting : evidence.project.compile_place(nullptr));
}

std::optional<Finding> in_cuda_builds(const Evidence& evidence) {
  return evidence.log.mentions_cuda || evidence.project.uses_cuda() || !evidence.project.has_code()
             ? at_link(evidence)
             : std::nullopt;
}

}  // namespace

std::vector<Cause> machine_causes() {
  return {
      {.id = "host-compiler-too-new",
       .summary = "the host compiler is one that this toolkit does not accept",
       .why = "Each toolkit takes GCC, clang and MSVC only up to the versions of its day.",
       .fix = "give nvcc an older one with -ccbin, such as -ccbin g++-12, or set CUDAHOSTCXX for "
              "CMake; in Visual Studio, choose an older toolset; or use a newer toolkit",
       .sign =
           R"(unsupported (?:GNU|clang|Microsoft Visual Studio) version|too new for CUDA|STL1002|(?:floatn|mathcalls|amxtile|cmath).*identifier ["']_Float(?:32|64|128)|floatn[\w-]*\.h\(\d+\): error|std_function\.h.*parameter packs not expanded|exception specification is incompatible.*(?:cospi|sinpi|rsqrt))",
       .explain =
           [](const Evidence& e) {
             return at_setting(
                 e, "ccbin|compiler-bindir|CUDA_HOST_COMPILER|CUDAHOSTCXX|<PlatformToolset>");
           }},
      {.id = "mixed-toolkits",
       .summary = "parts of two CUDA toolkits are used in one build",
       .why = "nvcc, the headers and the libraries must all come from one toolkit.",
       .fix = "make PATH, CUDA_HOME and every -I and -L name the same toolkit, then build from a "
              "clean folder; cuweld doctor shows which are in play",
       .sign =
           R"(compiler and CUDA toolkit headers are incompatible|two toolkits are in play|Unsupported \.version [\d.]+; current version|newer than toolkit|ABI version '\d+' is incompatible|'__cudaLaunch' (?:was not declared|passed \d+ arguments)|macro ["']__cudaLaunch["']|undefined symbol: \w+, version libcu\w+\.so|conflicting CUDA installs|detected CUDA version .* mismatches|libcudart\.so[.\d]*, needed by .* may conflict|(?:undefined reference to|undefined symbol:) '?(?:cudaGetDeviceProperties_v2|__nvJitLink\w+_1\d))",
       .explain =
           [](const Evidence& e) {
             return contains(e.message.symbol, "_v2") &&
                            std::ranges::any_of(e.log.messages,
                                                [](const Message& m) {
                                                  return matches(m.symbol, "^_*cuda(?!.*_v2)");
                                                })
                        ? std::nullopt
                        : at_setting(e, R"(cuda-\d)");
           }},
      {.id = "nvcc-not-found",
       .summary = "nvcc is not where the build looks for it",
       .why = "The toolkit's installer does not put it on PATH, and its folder's name changes with "
              "each version.",
       .fix = "add the toolkit's bin folder to PATH; with no toolkit, put cuweld emulate -- before "
              "your build command",
       .sign =
           R"(nvcc'?: (?:[Cc]ommand )?not found|nvcc'?: No such file|command not found: nvcc|'nvcc' is not recognized)",
       .explain = [](const Evidence& e) { return at_setting(e, "/nvcc|PATH="); }},
      {.id = "driver-library-missing",
       .summary = "the driver's library, libcuda, is missing or is only the toolkit's stub",
       .why = "It comes with the NVIDIA driver. The one in the toolkit's stubs folder is for "
              "linking only.",
       .fix = "install the driver, or start the container with --gpus all; take any stubs folder "
              "out of LD_LIBRARY_PATH and the run path; with no GPU, use cuweld run",
       .sign =
           R"(libcuda\.so\.1(?:: |, needed)|is a stub library|StubLibrary|STUB_LIBRARY|nvcuda\.dll|Found no NVIDIA driver)",
       .explain = nowhere},
      {.id = "cudart-not-found-at-run",
       .summary = "the program cannot find {0} when it starts",
       .why = "The loader does not search the toolkit's folder, and -L counts only while linking.",
       .fix = "link with -Wl,-rpath,/usr/local/cuda/lib64 or put that folder on LD_LIBRARY_PATH "
              "(on Windows, the toolkit's bin folder on PATH); or link -lcudart_static",
       .sign =
           R"(\b(lib(?:cudart|cublas|cublasLt|cufft|curand|cusparse|cusolver|npp\w+|nvrtc)\.so[.\d]*)(?:: | => not)|\b((?:cudart|cublas|cufft|curand|cusparse|cusolver)\w*64_\d+\.dll)|(0xC0000135|-1073741515))",
       .explain =
           [](const Evidence& e) {
             return !e.message.symbol.empty() ? std::nullopt
                    : matches(e.subject, "^[0-]")
                        ? in_cuda_builds({e.message, e.log, e.project, "a DLL"})
                        : at_link(e);
           },
       .example = "libcudart.so.13"},
      {.id = "driver-insufficient",
       .summary = "the NVIDIA driver is missing, or older than the toolkit that built the program",
       .why = "The runtime says the same in both cases. CUDA 13 needs driver 580, and CUDA 12 "
              "needs 525.",
       .fix = "run nvidia-smi: if that fails, install a driver or pass the GPU to the container; "
              "otherwise update the driver or build with an older toolkit. With no GPU, use cuweld "
              "run",
       .sign = "driver version is insufficient|InsufficientDriver|INSUFFICIENT_DRIVER|compiled "
               "with an unsupported toolchain|UnsupportedPtxVersion|driver on your system is too "
               "old|has no NVIDIA driver|driver is too old",
       .explain = nowhere},
      {.id = "no-kernel-image",
       .summary = "the program has no code for this GPU",
       .why = "Machine code runs only on its own generation of GPU, and PTX only on that or a "
              "newer one.",
       .fix = "build for the number that nvidia-smi --query-gpu=compute_cap --format=csv shows, as "
              "in -arch=sm_86 or CUDAARCHS=86",
       .sign = "no kernel image is available|NoKernelImageForDevice|NO_BINARY_FOR_GPU|invalid "
               "device function",
       .explain =
           [](const Evidence& e) {
             return at_setting(e, R"((sm|compute)_\d|CUDA_ARCHITECTURES|CUDAARCHS)");
           }},
      {.id = "no-device",
       .summary = "the driver finds no GPU",
       .why = "There is none, or CUDA_VISIBLE_DEVICES, a container or a batch system hides it.",
       .fix = "check nvidia-smi and CUDA_VISIBLE_DEVICES; to run on the CPU, use cuweld run",
       .sign =
           "no CUDA-capable device|cudaErrorNoDevice|CUDA_ERROR_NO_DEVICE|no NVIDIA GPU is visible",
       .explain = nowhere},
      {.id = "msvc-runtime-mismatch",
       .summary = "nvcc and cl compile for different C runtimes",
       .why = "One of them was given /MT and the other /MD, or only one a debug runtime.",
       .fix = "choose the same Runtime Library under C/C++ and under CUDA C/C++, Host; in CMake, "
              "set CMAKE_MSVC_RUNTIME_LIBRARY and remove /MT and /MD from the flags",
       .sign = "LNK2038.*(?:RuntimeLibrary|_ITERATOR_DEBUG_LEVEL)",
       .explain = in_cuda_builds},
      {.id = "msvc-platform-mismatch",
       .summary = "32-bit and 64-bit code are linked together",
       .why = "CUDA is 64-bit only.",
       .fix = "set the platform to x64 for every project; with CMake, pass -A x64 or use an x64 "
              "Native Tools Command Prompt",
       .sign = "LNK1112",
       .explain = in_cuda_builds},
      {.id = "msvc-integration-missing",
       .summary = "Visual Studio does not have the CUDA build rules that the project asks for",
       .why = "They are installed for one toolkit version, and only into a Visual Studio that was "
              "there at the time.",
       .fix = "change the version in the .vcxproj to the one installed, or copy the toolkit's "
              "extras\\visual_studio_integration\\MSBuildExtensions to Visual Studio's "
              "BuildCustomizations folder",
       .sign =
           R"(MSB4019.*CUDA|No CUDA toolset found|has no CUDA toolset|CUDA Toolkit .*directory '' does not exist)",
       .explain =
           [](const Evidence& e) {
             return std::optional(about({}, e.project.in_build_files(R"(CUDA [\d.]+\.props)")));
           }},
      {.id = "msvc-compiler-not-found",
       .summary = "nvcc cannot find a Visual Studio compiler that it can use",
       .why = "On Windows it needs cl.exe, which is on PATH only in Visual Studio's own prompts.",
       .fix = "build from an x64 Native Tools Command Prompt, or name the folder of cl.exe with "
              "-ccbin",
       .sign = "Cannot find compiler 'cl.exe'|cannot find a supported version of Microsoft Visual "
               "Studio",
       .explain = nowhere},
      {.id = "tool-missing",
       .summary = "a tool that the build needs is missing or does not work",
       .why = "Projects need CMake 3.25 or newer and a C++ compiler, and cuweld new needs Python "
              "with Jinja2.",
       .fix = "install what cuweld doctor names"},
  };
}

}  // namespace cuweld
