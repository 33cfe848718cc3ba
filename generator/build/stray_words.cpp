#include "build/flags.hpp"
#include "build/readers.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {

void read_stray_words(const SourceFile& file, Build& build) {
  static const Pattern assignment(R"re(\b([A-Za-z_]\w*)["'\]]*\s*[:=]\s*["']?([^"'\r]*))re");
  static const Pattern word(R"([^\s"',;()\[\]]+)");
  std::vector<TracedWord> words;
  unsigned number = 0;
  for (const std::string& whole : split(file.text(), '\n')) {
    ++number;
    const std::string_view line = std::string_view(whole).substr(0, whole.find('#'));
    for (const Match& set : assignment.find_all(line)) {
      build.variables.push_back({set[1], set[2], {&file, number}});
    }
    for (const Match& one : word.find_all(line)) {
      words.push_back({one[0], {&file, number, Certainty::conditional}});
    }
  }
  add_stray_flags(words, build);
}

}  // namespace cuweld
