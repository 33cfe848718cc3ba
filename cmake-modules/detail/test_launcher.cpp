// Starts a test if a CUDA device is usable. cuweld_add_test runs it as
//   cuweld_test_launcher --skip-without-device|--fail-without-device --run PROGRAM [ARGUMENT...]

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
#include <string>

namespace {

const int skipped = 77;

// Read here as well as by CMake, so that it also holds for a plain `ctest`.
bool environment_requires_device() {
  const char* setting = std::getenv("CUWELD_REQUIRE_GPU");
  std::string value = " ";
  for (; setting != nullptr && *setting != '\0'; ++setting) {
    value += static_cast<char>(std::tolower(static_cast<unsigned char>(*setting)));
  }
  return std::strstr("  0 off no n false ", (value + ' ').c_str()) == nullptr;
}

#ifdef _WIN32
// Windows passes one string, so handing on its tail keeps the quoting exact.
int run(char** command) {
  const wchar_t* const marker = L" --run ";
  std::wstring line = GetCommandLineW();
  line.erase(0, line.find(marker) + wcslen(marker));
  STARTUPINFOW startup = {};
  startup.cb = sizeof startup;
  PROCESS_INFORMATION child = {};
  if (!CreateProcessW(nullptr, &line[0], nullptr, nullptr, TRUE, 0, nullptr, nullptr, &startup,
                      &child)) {
    std::fprintf(stderr, "cannot start %s (error %lu)\n", command[0], GetLastError());
    return EXIT_FAILURE;
  }
  DWORD status = EXIT_FAILURE;
  WaitForSingleObject(child.hProcess, INFINITE);
  GetExitCodeProcess(child.hProcess, &status);
  return static_cast<int>(status);
}
#else
int run(char** command) {
  // As CTest does, try the working directory before PATH.
  execv(command[0], command);
  execvp(command[0], command);
  std::perror(command[0]);
  return EXIT_FAILURE;
}
#endif

}  // namespace

int main(int argc, char** argv) {
  if (argc < 4) {
    std::fputs("This program is started by the tests that cuweld_add_test defines.\n", stderr);
    return EXIT_FAILURE;
  }
  int count = 0;
  const cudaError_t status = cudaGetDeviceCount(&count);
  if (status == cudaSuccess && count > 0) {
    return run(argv + 3);
  }

  const bool required =
      std::strcmp(argv[1], "--fail-without-device") == 0 || environment_requires_device();
  int driver = 0;
  cudaDriverGetVersion(&driver);
  std::printf("%s: no usable CUDA device (%s)\n",
              required ? "Failed, as CUWELD_REQUIRE_GPU is on" : "Skipped",
              driver == 0 ? "no NVIDIA driver is installed" : cudaGetErrorString(status));
  return required ? EXIT_FAILURE : skipped;
}
