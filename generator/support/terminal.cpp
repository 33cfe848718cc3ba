#include "support/terminal.hpp"

#include <fmt/format.h>
#include <uv.h>

#include <cstdio>

#include "support/environment.hpp"
#include "support/files.hpp"
#include "support/standard_streams.hpp"
#include "support/stopping.hpp"

namespace cuweld {

bool is_terminal(std::FILE* stream) { return uv_guess_handle(fileno(stream)) == UV_TTY; }

std::string highlighted(std::string_view word, Colour colour, std::FILE* stream) {
  const bool wanted = is_terminal(stream) && environment_variable("NO_COLOR").empty() &&
                      environment_variable("TERM") != "dumb";
  return wanted ? fmt::format("\033[1;{}m{}\033[0m", static_cast<int>(colour), word)
                : std::string(word);
}

void print_result(std::string_view text) {
  if (!write_text(stdout, text)) {
    throw Error("cannot write to standard output", "send it somewhere that has room");
  }
}

void print_progress(std::string_view line) { write_text(stderr, fmt::format("{}\n", line)); }

void print_error(const Error& error, std::string_view program) {
  print_progress(fmt::format("{}{}{}: {}\n  {}: {}", program, program.empty() ? "" : ": ",
                             highlighted("error", Colour::red, stderr), error.what(),
                             highlighted("fix", Colour::green, stderr), error.fix()));
}

int reporting_errors(std::string_view program, int failure_status,
                     const std::function<int()>& body) {
  prepare_standard_streams();
  try {
    return body();
  } catch (const Stopped&) {
    // The signal has normally ended the program on the way here.
    return failure_status;
  } catch (const Error& error) {
    print_error(error, program);
  } catch (const fs::filesystem_error& error) {
    print_error(file_error("use", error.path1(), error.code()), program);
  } catch (const std::exception& error) {
    print_error({error.what(), "this is a fault in cuweld; please report it"}, program);
  }
  return failure_status;
}

}  // namespace cuweld
