#pragma once

// Lets a program tidy up before Ctrl-C, or any other request to stop, ends it.
namespace cuweld {

/// While any of these lives, a request to stop is noted and passed on to the running child. When
/// the last one goes, the request takes effect, so the program still ends by that signal.
class DeferredStop {
 public:
  DeferredStop();
  ~DeferredStop();
  DeferredStop(const DeferredStop&) = delete;
  DeferredStop& operator=(const DeferredStop&) = delete;
};

/// Thrown to unwind to the last DeferredStop. It is no std::exception, so that code which
/// recovers from failures lets it pass.
struct Stopped {};

bool is_asked_to_stop();

/// For long work under a DeferredStop. Throws Stopped.
inline void stop_if_asked() {
  if (is_asked_to_stop()) {
    throw Stopped{};
  }
}

/// Names the child process that gets requests to stop, or none with 0.
void pass_stops_to(int process_id);

}  // namespace cuweld
