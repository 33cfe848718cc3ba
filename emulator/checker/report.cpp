#include "checker/report.hpp"

#include <backtrace.h>
#include <unistd.h>

#include <array>
#include <bit>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <map>
#include <set>
#include <unordered_map>

#include "runtime/messages.hpp"
#include "runtime/process_wide.hpp"

namespace cuweld::emulator::checker {
namespace {

struct Reports {
  std::vector<std::string> places = {"an unknown line (compile its file with -g)"};
  std::map<std::string, PlaceId> place_ids;
  std::unordered_map<std::uintptr_t, PlaceId> by_address;
  std::unordered_map<std::uintptr_t, bool> is_in_cccl;
  std::set<std::pair<std::string, std::string>> reported;
  unsigned errors = 0;
};

Reports& reports() { return process_wide<Reports>(); }

/// It knows the libraries that were loaded when it was made, so each copy of the runtime has its
/// own.
backtrace_state* symbols() {
  static backtrace_state* const state =
      backtrace_create_state(nullptr, 1, [](void*, const char*, int) {}, nullptr);
  return state;
}

/// Thrust, CUB and libcu++ lie side by side, wherever the user's copy is.
bool is_file_of_cccl(const std::filesystem::path& file) {
  std::error_code ignored;
  for (std::filesystem::path part = file; part.has_relative_path(); part = part.parent_path()) {
    const std::filesystem::path name = part.filename();
    if ((name == "thrust" || name == "cub" || name == "cuda") &&
        std::filesystem::exists(part.parent_path() / "thrust/version.h", ignored)) {
      return true;
    }
  }
  return false;
}

/// 0 where the address is in none of the user's code, inlined or not.
PlaceId place_at(std::uintptr_t address) {
  const auto [entry, is_first] = reports().by_address.try_emplace(address, 0);
  const auto take = [](void* result, std::uintptr_t, const char* file, int line, const char*) {
    if (file == nullptr || line == 0 || !is_users_file(file) ||
        reports().places.size() > UINT16_MAX) {
      return 0;
    }
    std::error_code ignored;
    const std::filesystem::path near =
        std::filesystem::path(file).lexically_normal().lexically_relative(
            std::filesystem::current_path(ignored));
    const std::string text =
        (near.empty() || *near.begin() == ".." ? std::string(file) : near.string()) + ":" +
        std::to_string(line);
    const auto [known, is_added] = reports().place_ids.try_emplace(text, reports().places.size());
    if (is_added) {
      reports().places.push_back(text);
    }
    *static_cast<PlaceId*>(result) = known->second;
    return 1;
  };
  if (is_first) {
    backtrace_pcinfo(symbols(), address, take, [](void*, const char*, int) {}, &entry->second);
  }
  return entry->second;
}

}  // namespace

bool is_users_file(std::string_view file) {
  if (is_file_of_cccl(file)) {
    return false;
  }
  for (const std::string_view library :
       {"/cuweld/emulator", "/include/c++/", "/usr/include/", "/sysdeps/", "/libgfortran/"}) {
    if (file.find(library) != std::string_view::npos) {
      return false;
    }
  }
  // The C library's own files are recorded by relative paths.
  return file.starts_with('/') || !(file.starts_with("./") || file.starts_with("../")) ||
         std::filesystem::exists(file);
}

PlaceId place_of_call(const void* frame) {
  static std::array<std::pair<std::uintptr_t, PlaceId>, 1024> recent;
  for (const auto* link = static_cast<const std::uintptr_t*>(frame);
       link != nullptr && link[1] != 0; link = std::bit_cast<const std::uintptr_t*>(link[0])) {
    auto& [address, place] = recent[link[1] % recent.size()];
    if (address != link[1]) {
      address = link[1];
      place = place_at(address - 1);
    }
    // Stacks grow down, so anything else is not a frame.
    if (place != 0 || link[0] - reinterpret_cast<std::uintptr_t>(link) > (1U << 20)) {
      return place;
    }
  }
  return 0;
}

bool is_made_by_cccl(const void* frame) {
  const std::uintptr_t address = static_cast<const std::uintptr_t*>(frame)[1];
  const auto [entry, is_first] = reports().is_in_cccl.try_emplace(address, false);
  const auto innermost = [](void* result, std::uintptr_t, const char* file, int, const char*) {
    *static_cast<bool*>(result) = file != nullptr && is_file_of_cccl(file);
    return 1;
  };
  if (is_first) {
    backtrace_pcinfo(
        symbols(), address - 1, innermost, [](void*, const char*, int) {}, &entry->second);
  }
  return entry->second;
}

PlaceId place_of_caller() {
  PlaceId place = 0;
  const auto visit = [](void* result, std::uintptr_t address) {
    return static_cast<int>((*static_cast<PlaceId*>(result) = place_at(address)) != 0);
  };
  backtrace_simple(symbols(), 0, visit, [](void*, const char*, int) {}, &place);
  return place;
}

const std::string& text_of(PlaceId place) { return reports().places[place]; }

bool is_new(const char* fault, const std::string& place) {
  return reports().reported.emplace(fault, place).second;
}

void report(const std::string& title, const std::vector<std::string>& lines, bool is_warning) {
  std::string text = (is_warning ? "warning: " : "error: ") + title;
  for (const std::string& line : lines) {
    text += line.empty() ? "" : "\n  " + line;
  }
  say(text);
  reports().errors += is_warning ? 0 : 1;
}

void exit_if_faulty() {
  if (const unsigned errors = reports().errors; errors > 0) {
    static_cast<void>(std::fflush(nullptr));
    say("--sanitize found " + std::to_string(errors) + (errors == 1 ? " fault" : " faults"));
    _exit(EXIT_FAILURE);
  }
}

}  // namespace cuweld::emulator::checker
