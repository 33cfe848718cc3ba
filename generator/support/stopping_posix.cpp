#include <array>
#include <csignal>

#include "support/stopping.hpp"

namespace cuweld {
namespace {

constexpr std::array stop_signals = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};

std::array<struct sigaction, stop_signals.size()> usual_actions;
int deferrals = 0;
volatile std::sig_atomic_t requested_signal = 0;
volatile std::sig_atomic_t child = 0;

/// make passes only SIGTERM on to its commands. After any other signal it waits for them.
void stop_child() { kill(child, SIGTERM); }

void note_request(int signal, siginfo_t* details, void* /*context*/) {
  requested_signal = signal;
  // A terminal sends Ctrl-C to the child itself, and a second one could cut its tidying short.
  const bool is_from_a_process = details->si_code == SI_USER;
  if (child != 0 && is_from_a_process) {
    stop_child();
  }
}

}  // namespace

DeferredStop::DeferredStop() {
  if (++deferrals > 1) {
    return;
  }
  struct sigaction noting{};
  noting.sa_sigaction = note_request;
  noting.sa_flags = SA_SIGINFO | SA_RESTART;
  for (std::size_t i = 0; i < stop_signals.size(); ++i) {
    sigaction(stop_signals[i], nullptr, &usual_actions[i]);
    // Under nohup, a signal that is ignored must stay so.
    if (usual_actions[i].sa_handler != SIG_IGN) {
      sigaction(stop_signals[i], &noting, nullptr);
    }
  }
}

DeferredStop::~DeferredStop() {
  if (--deferrals > 0) {
    return;
  }
  for (std::size_t i = 0; i < stop_signals.size(); ++i) {
    sigaction(stop_signals[i], &usual_actions[i], nullptr);
  }
  if (is_asked_to_stop()) {
    static_cast<void>(std::raise(requested_signal));
  }
}

bool is_asked_to_stop() { return requested_signal != 0; }

void pass_stops_to(int process_id) {
  child = process_id;
  // The request may have come while the child was starting.
  if (process_id != 0 && is_asked_to_stop()) {
    stop_child();
  }
}

}  // namespace cuweld
