#include <windows.h>

#include <atomic>

#include "support/stopping.hpp"

namespace cuweld {
namespace {

int deferrals = 0;
std::atomic<bool> is_requested = false;

/// Windows calls this on a thread of its own.
BOOL WINAPI note_request(DWORD event) {
  is_requested = true;
  // When the window is closed, the program ends as soon as this returns, or after five seconds.
  if (event == CTRL_CLOSE_EVENT) {
    Sleep(INFINITE);
  }
  return TRUE;
}

}  // namespace

DeferredStop::DeferredStop() {
  if (++deferrals == 1) {
    SetConsoleCtrlHandler(note_request, TRUE);
  }
}

DeferredStop::~DeferredStop() {
  if (--deferrals > 0) {
    return;
  }
  if (is_asked_to_stop()) {
    ExitProcess(STATUS_CONTROL_C_EXIT);
  }
  SetConsoleCtrlHandler(note_request, FALSE);
}

bool is_asked_to_stop() { return is_requested; }

// The console tells each of its programs by itself.
void pass_stops_to(int /*process_id*/) {}

}  // namespace cuweld
