#include "runtime/messages.hpp"

#include <cstdio>
#include <cstdlib>

#include "runtime/block.hpp"
#include "runtime/device_library.hpp"

namespace cuweld::emulator {

std::string to_text(uint3 index) {
  return "(" + std::to_string(index.x) + "," + std::to_string(index.y) + "," +
         std::to_string(index.z) + ")";
}

std::string to_text(Site site) { return site.file + (":" + std::to_string(site.line)); }

std::string to_text(const void* address) {
  std::array<char, 32> text{};
  static_cast<void>(std::snprintf(text.data(), text.size(), "%p", address));
  return text.data();
}

std::string to_text(const std::vector<unsigned>& numbers) {
  constexpr std::size_t longest = 60;
  std::string text;
  for (std::size_t first = 0, end = 0; first < numbers.size(); first = end) {
    if (text.size() > longest) {
      return text + ", ... (" + std::to_string(numbers.size()) + " in all)";
    }
    while (end < numbers.size() && numbers[end] - numbers[first] == end - first) {
      ++end;
    }
    text += (first == 0 ? "" : ", ") + std::to_string(numbers[first]);
    text += end - first > 1 ? "-" + std::to_string(numbers[end - 1]) : "";
  }
  return text;
}

std::string this_block_text() {
  return std::string("kernel ") + this_block->grid().kernel.name + ", block " + to_text(blockIdx);
}

std::string this_thread_text() { return this_block_text() + ", thread " + to_text(threadIdx); }

void say(const std::string& text) {
  static_cast<void>(std::fprintf(stderr, "cuweld: %s\n", text.c_str()));
}

void stop_program(const std::string& cause, const std::string& fix) {
  flush_device_output();
  static_cast<void>(std::fflush(nullptr));
  say("error: " + cause + "\n  fix: " + fix);
  // Destructors could wait for the device, which will not answer.
  std::_Exit(EXIT_FAILURE);
}

}  // namespace cuweld::emulator
