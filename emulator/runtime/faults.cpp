#include "runtime/faults.hpp"

#include <array>
#include <csignal>
#include <cstdio>
#include <mutex>
#include <vector>

#include "runtime/block.hpp"
#include "runtime/checker.hpp"

namespace cuweld::emulator {
namespace {

std::array<struct sigaction, NSIG> earlier_handlers;

void on_fault(int signal, siginfo_t* details, void* context) {
  if (!cuweld_on_device) {
    if constexpr (checker::is_on) {
      if (signal == SIGSEGV && checker::host_faulted(details->si_addr)) {
        return;
      }
    }

    const struct sigaction& earlier = earlier_handlers[signal];
    if ((earlier.sa_flags & SA_SIGINFO) != 0) {
      earlier.sa_sigaction(signal, details, context);
    } else {
      sigaction(signal, &earlier, nullptr);
      static_cast<void>(raise(signal));
    }
    return;
  }
  std::array<char, 64> cause{"divided an integer by zero"};
  if (signal != SIGFPE && details->si_code == SI_KERNEL) {
    cause = {"used a misaligned or wild address"};
  } else if (signal != SIGFPE) {
    static_cast<void>(
        std::snprintf(cause.data(), cause.size(), "used the illegal address %p", details->si_addr));
  }
  this_block->fail(cause.data(),
                   signal == SIGFPE ? cudaErrorLaunchFailure : cudaErrorIllegalAddress);
}

/// A handler needs a stack of its own to deal with an overflowed one.
class SignalStack {
 public:
  SignalStack() {
    stack_t stack{};
    if (sigaltstack(nullptr, &stack) == 0 && (stack.ss_flags & SS_DISABLE) != 0) {
      memory_.resize(std::size_t{256} << 10);
      stack = {.ss_sp = memory_.data(), .ss_flags = 0, .ss_size = memory_.size()};
      sigaltstack(&stack, nullptr);
    }
  }
  ~SignalStack() {
    const stack_t none = {.ss_sp = nullptr, .ss_flags = SS_DISABLE, .ss_size = 0};
    if (!memory_.empty()) {
      sigaltstack(&none, nullptr);
    }
  }
  SignalStack(const SignalStack&) = delete;
  SignalStack& operator=(const SignalStack&) = delete;

 private:
  std::vector<char> memory_;
};

}  // namespace

void catch_faults_on_this_thread() {
  static thread_local const SignalStack stack;
  static std::once_flag installed;
  std::call_once(installed, [] {
    struct sigaction action{};
    action.sa_sigaction = on_fault;
    // The handler does not return, so it must not block its signal.
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
    for (const int signal : {SIGSEGV, SIGBUS, SIGFPE}) {
      sigaction(signal, &action, &earlier_handlers[signal]);
    }
  });
}

}  // namespace cuweld::emulator
