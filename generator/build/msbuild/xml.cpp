#include "build/msbuild/xml.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld::msbuild {
namespace {

std::string read_unlisted(const SourceTree& tree, const std::string& path) {
  if (fs::file_size(tree.root() / path) > SourceTree::largest_file) {
    throw Error(fmt::format("{}:1: the file is past the limit of {} MiB", path,
                            SourceTree::largest_file >> 20),
                "check that it is a property sheet");
  }
  return SavedText(read_file(tree.root() / path)).text();
}

}  // namespace

XmlFile::XmlFile(const SourceTree& tree, std::string path)
    : path_(std::move(path)), source_(tree.at(path_)) {
  const std::string bytes = source_ != nullptr ? source_->text() : read_unlisted(tree, path_);
  const std::string text =
      as_utf8(bytes, search(bytes.substr(0, 200), R"(encoding\s*=\s*["']([\w-]+))")[1]);
  for (std::size_t at = text.find('\n'); at != std::string::npos; at = text.find('\n', at + 1)) {
    line_ends_.push_back(static_cast<std::ptrdiff_t>(at));
  }
  const pugi::xml_parse_result result =
      document_.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (!result) {
    throw Error(
        fmt::format("{}:{}: {}", path_, line_at(result.offset), to_lower(result.description())),
        "correct that line, or restore the file from version control");
  }
}

unsigned XmlFile::line_at(std::ptrdiff_t offset) const {
  return 1 + (std::ranges::lower_bound(line_ends_, offset) - line_ends_.begin());
}

Place XmlFile::place_of(pugi::xml_node node) const {
  return {source_, line_at(node.offset_debug()), source_ != nullptr ? "" : path_};
}

std::vector<pugi::xml_node> elements_in(pugi::xml_node parent) {
  std::vector<pugi::xml_node> elements;
  for (const pugi::xml_node child : parent.children()) {
    if (child.type() == pugi::node_element) {
      elements.push_back(child);
    }
  }
  return elements;
}

std::vector<BuildVariable> list_settings(const XmlFile& file) {
  std::vector<BuildVariable> settings;
  pugi::xpath_node_set elements = file.root().select_nodes("//*");
  elements.sort();
  for (const pugi::xpath_node& element : elements) {
    const pugi::xml_node node = element.node();
    const std::string value =
        fmt::format("{}{}{}", node.attribute("Include").value(), node.attribute("Project").value(),
                    trim(node.text().get()));
    settings.push_back({node.name(), value, file.place_of(node)});
  }
  return settings;
}

}  // namespace cuweld::msbuild
