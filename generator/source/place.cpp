#include "source/place.hpp"

#include <fmt/format.h>

#include "source/source_tree.hpp"

namespace cuweld {

std::string Place::path() const { return file != nullptr ? file->path : foreign_path; }

std::string Place::text() const { return line > 0 ? fmt::format("{}:{}", path(), line) : path(); }

}  // namespace cuweld
