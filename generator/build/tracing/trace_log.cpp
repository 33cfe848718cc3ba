#include "build/tracing/trace_log.hpp"

#include <fmt/format.h>

#include <chrono>
#include <fstream>

#include "build/tracing/stand_ins.hpp"
#include "support/environment.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

constexpr std::string_view stand_in_mark = "#!/bin/sh\n# traced as ";
constexpr std::uintmax_t largest_stand_in = 200;

/// Each field of the log is one of these letters and a text, and ends with a zero byte.
enum class LogField : char {
  kind = 'k',
  folder = 'f',
  word = 'w',
  stamp = 's',
  line = 'l',
  /// The label, a blank, and the file's name.
  label = 'm',
  variable = 'v',
  end = '.',
};

void read_log_field(LogField field, const std::string& text, TraceEntry& entry) {
  switch (field) {
    case LogField::kind:
      entry = {static_cast<TraceEntry::Kind>(leading_number(text))};
      break;
    case LogField::folder:
      entry.folder = text;
      break;
    case LogField::word:
      entry.words.push_back(text);
      break;
    case LogField::stamp:
      entry.stamp = text;
      break;
    case LogField::line:
      entry.line = text;
      break;
    case LogField::label:
      entry.labels[text.substr(text.find(' ') + 1)] = text.substr(0, text.find(' '));
      break;
    case LogField::variable:
      entry.environment.push_back(text);
      break;
    default:
      break;
  }
}

}  // namespace

TraceEntry new_entry(TraceEntry::Kind kind, std::vector<std::string> words) {
  // Make runs one job at a time, and the clock counts nanoseconds.
  const auto now = std::chrono::steady_clock::now().time_since_epoch();
  return {kind, fs::current_path(), std::move(words), std::to_string(now.count()),
          environment_variable(line_variable)};
}

std::string text_of(const TraceEntry& entry) {
  std::string text;
  const auto add = [&](LogField field, const std::string& value) {
    text += static_cast<char>(field) + value + '\0';
  };
  add(LogField::kind, std::to_string(static_cast<int>(entry.kind)));
  add(LogField::folder, entry.folder.generic_string());
  add(LogField::stamp, entry.stamp);
  add(LogField::line, entry.line);
  for (const std::string& word : entry.words) {
    add(LogField::word, word);
  }
  for (const auto& [file, label] : entry.labels) {
    add(LogField::label, fmt::format("{} {}", label, file));
  }
  for (const std::string& variable : entry.environment) {
    add(LogField::variable, variable);
  }
  add(LogField::end, "");
  return text;
}

std::vector<TraceEntry> read_entries(std::string_view log) {
  std::vector<TraceEntry> entries;
  TraceEntry entry;
  for (const std::string& text : split(log, '\0')) {
    if (text.empty()) {
      continue;
    }
    const auto field = static_cast<LogField>(text[0]);
    if (field == LogField::end && !entry.words.empty()) {
      entries.push_back(std::exchange(entry, {}));
    } else {
      read_log_field(field, text.substr(1), entry);
    }
  }
  return entries;
}

void write_down(const TraceEntry& entry) {
  std::ofstream(environment_variable(log_variable), std::ios::binary | std::ios::app)
      << text_of(entry);
}

std::string label_of_output(const std::string& stamp, std::size_t output) {
  return fmt::format("{}.{}", stamp, output);
}

std::string stand_in_text(const std::string& label, bool is_program) {
  std::string text = fmt::format("{}{}\n", stand_in_mark, label);
  if (is_program) {
    text += fmt::format("exec {} \"$0\" \"$@\"\n", run_noter);
  }
  return text;
}

std::string label_in(const fs::path& file) {
  // A file whose size cannot be told is given the largest size there is.
  std::error_code failure;
  if (fs::file_size(file, failure) > largest_stand_in) {
    return "";
  }
  const std::string text = read_file(file);
  return text.starts_with(stand_in_mark) ? search(text, R"(traced as ([\d.]+))")[1] : "";
}

bool holds_stand_in(std::string_view text) {
  // The numbers are the first letters of the mark, as xxd -i and bin2c write them.
  return matches(text, R"(# traced as \d|0x23,\s*0x21,\s*0x2f,\s*0x62,\s*0x69,\s*0x6e,\s*0x2f)");
}

}  // namespace cuweld
