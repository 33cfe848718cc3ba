// Starts a test if the CUDA devices that it needs are usable. cuweld's tests run it as
//   cuweld_test_launcher [OPTION...] --run PROGRAM [ARGUMENT...]
//
//   --fail-without-device  Fail, where the test would otherwise be skipped.
//   --gpus N               The test needs N GPUs, and sees only those that CTest gave it.
//   --emulator WORD        One word of the command that runs cross-built programs on this machine.
//
// With --count alone, it prints how many GPUs there are.

#ifdef _WIN32
#ifndef _CRT_SECURE_NO_WARNINGS
#define _CRT_SECURE_NO_WARNINGS
#endif
#include <windows.h>
#else
#include <unistd.h>
#endif

#include <cuda_runtime_api.h>

#include <cctype>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

namespace {

const int skipped = 77;

struct Options {
  bool fails_without_device = false;
  int gpus = 0;
  std::vector<char*> emulator;
  std::vector<char*> command;
};

Options read_options(int argc, char** argv) {
  Options options;
  for (int i = 1; i + 1 < argc; ++i) {
    const std::string word = argv[i];
    if (word == "--fail-without-device") {
      options.fails_without_device = true;
    } else if (word == "--gpus") {
      options.gpus = std::atoi(argv[++i]);
    } else if (word == "--emulator") {
      options.emulator.push_back(argv[++i]);
    } else if (word == "--run") {
      options.command.assign(argv + i + 1, argv + argc);
      break;
    }
  }
  return options;
}

std::string variable(const std::string& name) {
  const char* value = std::getenv(name.c_str());
  return value != nullptr ? value : "";
}

// Read here as well as by CMake, so that it also holds for a plain `ctest`.
bool environment_requires_device() {
  std::string value = " ";
  for (const char letter : variable("CUWELD_REQUIRE_GPU")) {
    value += static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  return std::strstr("  0 off no n false ", (value + ' ').c_str()) == nullptr;
}

// CTest's ids count the GPUs that it could see. A batch system may have chosen those already, so
// with CUDA_VISIBLE_DEVICES=4,6 the id 1 means 6. Empty if CTest gave out none.
std::string devices_from_ctest() {
  std::vector<std::string> visible;
  std::istringstream list(variable("CUDA_VISIBLE_DEVICES"));
  for (std::string device; std::getline(list, device, ',');) {
    visible.push_back(device);
  }
  std::string devices;
  const int groups = std::atoi(variable("CTEST_RESOURCE_GROUP_COUNT").c_str());
  for (int group = 0; group < groups; ++group) {
    const std::string share = variable("CTEST_RESOURCE_GROUP_" + std::to_string(group) + "_GPUS");
    unsigned id = 0;
    if (std::sscanf(share.c_str(), "id:%u,", &id) == 1) {
      devices += devices.empty() ? "" : ",";
      devices += id < visible.size() ? visible[id] : std::to_string(id);
    }
  }
  return devices;
}

#ifdef _WIN32
void show_only(const std::string& devices) { _putenv_s("CUDA_VISIBLE_DEVICES", devices.c_str()); }

// Windows passes one string, so handing on its tail keeps the quoting exact.
int run(const Options& options) {
  const wchar_t* const marker = L" --run ";
  std::wstring line = GetCommandLineW();
  line.erase(0, line.find(marker) + wcslen(marker));
  STARTUPINFOW startup = {};
  startup.cb = sizeof startup;
  PROCESS_INFORMATION child = {};
  if (!CreateProcessW(nullptr, &line[0], nullptr, nullptr, TRUE, 0, nullptr, nullptr, &startup,
                      &child)) {
    std::fprintf(stderr, "cannot start %s (error %lu)\n", options.command[0], GetLastError());
    return EXIT_FAILURE;
  }
  DWORD status = EXIT_FAILURE;
  WaitForSingleObject(child.hProcess, INFINITE);
  GetExitCodeProcess(child.hProcess, &status);
  return static_cast<int>(status);
}
#else
void show_only(const std::string& devices) { setenv("CUDA_VISIBLE_DEVICES", devices.c_str(), 1); }

// The bytes of an ELF file that say that it is one, and for which processor.
std::string processor_of(const char* program) {
  char header[20] = {};
  std::ifstream(program, std::ios::binary).read(header, sizeof header);
  return std::string(header, 4) + std::string(header + 18, 2);
}

int run(const Options& options) {
  std::vector<char*> words;
  // A test's command may also be a script, or a program of this machine.
  if (!options.emulator.empty() &&
      processor_of(options.command[0]) == processor_of("/proc/self/exe")) {
    words = options.emulator;
  }
  words.insert(words.end(), options.command.begin(), options.command.end());
  words.push_back(nullptr);
  // As CTest does, try the working directory before PATH.
  execv(words[0], words.data());
  execvp(words[0], words.data());
  std::perror(words[0]);
  return EXIT_FAILURE;
}
#endif

}  // namespace

int main(int argc, char** argv) {
  int count = 0;
  const cudaError_t status = cudaGetDeviceCount(&count);
  if (status != cudaSuccess) {
    count = 0;
  }
  if (argc == 2 && std::strcmp(argv[1], "--count") == 0) {
    std::printf("GPUs: %d\n", count);
    return EXIT_SUCCESS;
  }
  const Options options = read_options(argc, argv);
  if (options.command.empty()) {
    std::fputs("This program is started by the tests that cuweld_add_test defines.\n", stderr);
    return EXIT_FAILURE;
  }

  if (count == 0) {
    const bool required = options.fails_without_device || environment_requires_device();
    int driver = 0;
    cudaDriverGetVersion(&driver);
    std::printf("%s: no usable CUDA device (%s)\n",
                required ? "Failed, as CUWELD_REQUIRE_GPU is on" : "Skipped",
                driver == 0 ? "no NVIDIA driver is installed" : cudaGetErrorString(status));
    return required ? EXIT_FAILURE : skipped;
  }
  if (count < options.gpus) {
    std::printf("Skipped: the test needs %d GPUs, and this machine has %d\n", options.gpus, count);
    return skipped;
  }
  const std::string devices = devices_from_ctest();
  if (options.gpus > 0 && !devices.empty()) {
    show_only(devices);
  }
  return run(options);
}
