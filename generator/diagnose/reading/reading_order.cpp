#include "diagnose/reading/reading_order.hpp"

#include <limits>

namespace cuweld {

std::vector<ReadLines> reading_order(const Units& units, const SourceFile& source) {
  struct OpenFile {
    const SourceFile* file;
    bool is_certain;
    std::size_t next_include = 0;
  };
  std::vector<ReadLines> order;
  std::vector<OpenFile> open = {{&source, true}};
  std::unordered_set<const SourceFile*> seen = {&source};
  while (!open.empty()) {
    const auto [file, is_certain, index] = open.back();
    ++open.back().next_include;
    const std::vector<Include>& includes = file->outline.includes;
    const unsigned first = index == 0 ? 0 : includes[index - 1].line;
    if (index == includes.size()) {
      order.push_back({file, first, std::numeric_limits<unsigned>::max(), is_certain});
      open.pop_back();
      continue;
    }
    order.push_back({file, first, includes[index].line, is_certain});
    const Presence presence = units.names_in(*file).includes[index];
    if (presence == Presence::never) {
      continue;
    }
    const IncludeTarget& target = units.targets_in(*file)[index];
    const bool is_sure_to_be_read = is_certain && presence == Presence::always;
    if (target.file == nullptr) {
      order.back().outside = {file, &includes[index], target.spelling, is_sure_to_be_read};
    } else if (seen.insert(target.file).second) {
      open.push_back({target.file, is_sure_to_be_read});
    }
  }
  return order;
}

std::string_view text_of_directive(const SourceFile& file, const Include& include) {
  const char* const start = file.line(include.line).data();
  const std::string_view rest =
      std::string_view(file.text()).substr(static_cast<std::size_t>(start - file.text().data()));
  const Token directive = Lexer(rest).next().value_or(Token{rest});
  const auto end = static_cast<std::size_t>(directive.text.data() - start) + directive.text.size();
  return rest.substr(0, rest.find_first_of("\r\n", end - 1));
}

}  // namespace cuweld
