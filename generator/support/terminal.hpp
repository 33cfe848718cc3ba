#pragma once

#include <cstdio>
#include <functional>
#include <string>
#include <string_view>

#include "support/error.hpp"

namespace cuweld {

enum class Colour { red = 31, green = 32, yellow = 33 };

bool is_terminal(std::FILE* stream);

/// `word` in colour, if `stream` is a terminal that wants it.
std::string highlighted(std::string_view word, Colour colour, std::FILE* stream);

/// Writes a result to standard output.
void print_result(std::string_view text);

/// Writes a line of progress to standard error.
void print_progress(std::string_view line);

/// Writes the cause and the fix to standard error, in colour if that is a terminal.
void print_error(const Error& error, std::string_view program = {});

/// For a program's main(). Returns what `body` returns. If it throws, prints why and returns
/// `failure_status`.
int reporting_errors(std::string_view program, int failure_status,
                     const std::function<int()>& body);

}  // namespace cuweld
