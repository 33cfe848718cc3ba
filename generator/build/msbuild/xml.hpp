#pragma once

#include <pugixml.hpp>
#include <string>
#include <vector>

#include "build/model.hpp"

namespace cuweld {

/// Throws, with the line, if the file is not well formed. `path` is for that message.
void load_xml(pugi::xml_document& document, const std::string& path, const std::string& bytes);

/// Each element of a project or a property sheet, with its text or else what it includes or
/// imports. Conditions are not heeded. A damaged file has none.
std::vector<BuildVariable> list_settings(const SourceFile& file);

}  // namespace cuweld
