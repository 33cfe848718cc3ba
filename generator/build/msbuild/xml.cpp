#include "build/msbuild/xml.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

std::string decoded(const std::string& bytes) {
  return as_utf8(bytes, search(bytes.substr(0, 200), R"(encoding\s*=\s*["']([\w-]+))")[1]);
}

pugi::xml_parse_result parse(pugi::xml_document& document, const std::string& text) {
  return document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
}

}  // namespace

void load_xml(pugi::xml_document& document, const std::string& path, const std::string& bytes) {
  const std::string text = decoded(bytes);
  if (const pugi::xml_parse_result result = parse(document, text); !result) {
    const auto stop = text.begin() + std::min(result.offset, std::ssize(text));
    throw Error(fmt::format("{}:{}: {}", path, 1 + std::count(text.begin(), stop, '\n'),
                            to_lower(result.description())),
                "correct that line, or restore the file from version control");
  }
}

std::vector<BuildVariable> list_settings(const SourceFile& file) {
  std::vector<BuildVariable> settings;
  const std::string text = decoded(file.text());
  pugi::xml_document document;
  if (!parse(document, text)) {
    return settings;
  }
  pugi::xpath_node_set elements = document.select_nodes("//*");
  elements.sort();
  Place place{&file, 1};
  auto counted_to = text.begin();
  for (const pugi::xpath_node& element : elements) {
    const pugi::xml_node node = element.node();
    const auto start = std::clamp(text.begin() + node.offset_debug(), counted_to, text.end());
    place.line += std::count(counted_to, start, '\n');
    counted_to = start;
    const std::string value =
        fmt::format("{}{}{}", node.attribute("Include").value(), node.attribute("Project").value(),
                    trim(node.text().get()));
    settings.push_back({node.name(), value, place});
  }
  return settings;
}

}  // namespace cuweld
