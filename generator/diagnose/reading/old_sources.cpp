#include "diagnose/reading/old_sources.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "diagnose/compat_header.hpp"
#include "diagnose/reading/units.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {

namespace {

/// Most files have none of the words, and searching a text is far quicker than lexing it.
Files files_that_may_have(const Words& words, Files files) {
  if (words.empty()) {
    return {};
  }
  // Some words come from the project's code, and may be too many or too odd for a pattern.
  constexpr std::size_t most_words = 200;
  const auto is_plain = [](std::string_view word) { return matches(word, R"(^\w{1,100}$)"); };
  if (words.size() <= most_words && std::ranges::all_of(words, is_plain)) {
    const Pattern& any_word = pattern(fmt::format(R"(\b(?:{})\b)", fmt::join(words, "|")));
    std::erase_if(files, [&](const SourceFile* file) { return !any_word.is_in(file->text()); });
  }
  return files;
}

}  // namespace

const SourceFile& Spot::file() const { return old_file->file(); }

Compiled Spot::compiled() const { return old_file->compiled_at(line()); }

bool Spot::is_sure_to_compile() const {
  return !is_in_macro() && old_file->is_sure_to_compile(line());
}

const Function* Spot::function() const {
  if (is_in_macro() || passage->scope_at(at) == Passage::Scope::file) {
    return nullptr;
  }
  const std::vector<Function>& functions = file().outline.functions;
  const auto next = std::ranges::partition_point(
      functions, [&](const Function& one) { return one.text.data() < text().data(); });
  if (next == functions.begin()) {
    return nullptr;
  }
  const Function& last = *std::prev(next);
  return last.has_body && line() <= last.last_line ? &last : nullptr;
}

bool Spot::is_only_in_device_code() const { return function() != nullptr && !function()->is_host; }

Finding Spot::finding(std::string message, std::string fix) const {
  return {.place = {&file(), line()},
          .message = std::move(message),
          .fix = std::move(fix),
          .is_error = is_sure_to_compile(),
          .subject = std::string(text())};
}

SourceEdit Spot::replaced_by(std::string replacement) const {
  return {&file(), text(), std::move(replacement)};
}

SourceEdit Spot::preceded_by(std::string addition) const {
  return insertion_before(file(), text(), std::move(addition));
}

SourceEdit Spot::followed_by(std::string addition) const {
  return insertion_after(file(), text(), std::move(addition));
}

CompatUse Spot::use_of(std::string_view compat_name) const {
  // The #include must not go into the middle of a macro.
  return {std::string(compat_name), &file(), is_in_macro() ? tokens()[0].line : line()};
}

Repair Spot::renamed_to(std::string_view compat_name) const {
  return {.edits = {replaced_by(std::string(compat_name))}, .uses = {use_of(compat_name)}};
}

OldFile::OldFile(const SourceFile& file) : file_(file), conditions_(file.text()) {
  std::vector<Token> code;
  Cuda13Branches branches;
  Lexer lexer(file.text());
  Compiled now;
  while (const std::optional<Token> token = lexer.next_past_comments()) {
    if (token->kind == TokenKind::directive) {
      branches.follow(*token);
      now = branches.now();
      compiled_.change_below(token->line, now);
      if (now.at_all() && matches(token->text, R"(^#\s*define\s+\w)")) {
        passages_.emplace_back(*token);
      }
    } else if (now.at_all()) {
      code.push_back(*token);
    }
  }
  passages_.emplace_front(std::move(code));
}

bool OldFile::is_sure_to_compile(unsigned line) const {
  const Condition condition = conditions_.at_line(line);
  return !condition.is_uncertain ||
         (condition.checks_version && compiled_at(line).surely_for_gpu());
}

OldSources::OldSources(const Project& tree) : tree_(tree) {
  for (const SourceFile& file : tree.files()) {
    if (file.is_code()) {
      code_files_.push_back(&file);
    }
  }
}

Files OldSources::files_matching(std::string_view expression) const {
  Files files = code_files_;
  std::erase_if(files, [&](const SourceFile* file) { return !matches(file->text(), expression); });
  return files;
}

const OldFile& OldSources::read(const SourceFile& file) {
  return read_.try_emplace(&file, file).first->second;
}

std::vector<Spot> OldSources::find(const Words& words, const Files& files) {
  std::vector<Spot> spots;
  for (const SourceFile* const file : files_that_may_have(words, files)) {
    const OldFile& old_file = read(*file);
    for (const Passage& passage : old_file.passages()) {
      for (Index at = passage.body(); at < passage.tokens().size(); ++at) {
        if (has_item(words, passage.tokens()[at].text)) {
          spots.push_back({&old_file, &passage, at});
        }
      }
    }
  }
  return spots;
}

std::vector<Spot> OldSources::definitions_of(std::string_view macro, const Files& files) {
  std::vector<Spot> spots;
  for (const SourceFile* const file : files) {
    if (!file->outline.outer_names.contains(macro)) {
      continue;
    }
    const OldFile& old_file = read(*file);
    for (const Passage& passage : old_file.passages()) {
      if (passage.macro() == macro) {
        spots.push_back({&old_file, &passage, 1});
      }
    }
  }
  return spots;
}

void OldSources::index_includers() {
  for (const SourceFile* const file : code_files_) {
    for (const IncludeTarget& included : tree_.units().targets_in(*file)) {
      includers_.emplace(included.file, file);
    }
  }
}

const Files& OldSources::companions_of(const SourceFile& file) {
  const auto [known, is_new] = companions_.try_emplace(&file, Files{&file});
  Files& files = known->second;
  if (!is_new) {
    return files;
  }
  if (includers_.empty()) {
    index_includers();
  }
  // First come the files that include it, and then all that those include.
  std::set<const SourceFile*> seen = {&file, nullptr};
  for (std::size_t i = 0; i < files.size(); ++i) {
    const auto [first, last] = includers_.equal_range(files[i]);
    for (auto includer = first; includer != last; ++includer) {
      if (seen.insert(includer->second).second) {
        files.push_back(includer->second);
      }
    }
  }
  for (std::size_t i = 0; i < files.size(); ++i) {
    for (const IncludeTarget& included : tree_.units().targets_in(*files[i])) {
      if (seen.insert(included.file).second) {
        files.push_back(included.file);
      }
    }
  }
  return files;
}

bool OldSources::may_have_device_code(const SourceFile& file) {
  const auto is_cuda = [](const SourceFile* one) { return one->kind == FileKind::cuda; };
  return std::ranges::any_of(companions_of(file), is_cuda) || contains(file.text(), "__device__") ||
         contains(file.text(), "__global__");
}

bool any_mentions(const Files& files, std::string_view text) {
  return std::ranges::any_of(files, [&](const SourceFile* file) {
    return !file->path.ends_with(compat_header_name) && contains(file->text(), text);
  });
}

}  // namespace cuweld
