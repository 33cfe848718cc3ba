#include "build/tracing/template_libraries.hpp"

#include <algorithm>
#include <array>

#include "support/pattern.hpp"

namespace cuweld {
namespace {

struct TemplateLibrary {
  // Both are patterns.
  std::string_view link_names;
  std::string_view headers;
};

constexpr std::array template_libraries = std::to_array<TemplateLibrary>({
    {R"(^Qt\d?(Core|Gui|Widgets)$)", R"(^Q[A-Zt]|^q\w+\.h$)"},
    {"^cudpp", "cudpp"},
    {"^Xmu$", "^X11/Xmu/"},
    {"^Xi$", "^X11/extensions/XI"},
});

bool includes_any(const SourceTree& tree, std::string_view headers) {
  const Pattern& names = pattern(headers);
  for (const SourceFile& file : tree.files()) {
    for (std::size_t at = 0; at < file.outline.includes.size(); ++at) {
      if (file.included[at] == nullptr && names.is_in(file.outline.includes[at].text)) {
        return true;
      }
    }
  }
  return false;
}

/// A library that comes as an archive may be what needs the others, as a static GLUT does.
bool links_foreign_archive(const Step& link) {
  return link.find([](const Flag& flag) {
    return flag.role == Role::input && !flag.is_made_here && flag.value.ends_with(".a");
  }) != nullptr;
}

}  // namespace

void drop_template_libraries(const SourceTree& tree, Build& build, Remarks& remarks) {
  for (const TemplateLibrary& library : template_libraries) {
    if (includes_any(tree, library.headers)) {
      continue;
    }
    const auto names_it = [&](const Flag& flag) {
      return flag.role == Role::library && !flag.is_made_here &&
             matches(flag.value, library.link_names);
    };
    for (BuildTarget& target : build.targets) {
      if (target.link == nullptr || target.link->find(names_it) == nullptr ||
          links_foreign_archive(*target.link)) {
        continue;
      }
      Step link = *target.link;
      for (const Flag& flag : link.flags) {
        if (names_it(flag)) {
          remarks.add(Remark::unused_library, flag.value);
        }
      }
      std::erase_if(link.flags, names_it);
      target.link = std::make_shared<const Step>(std::move(link));
    }
  }
}

}  // namespace cuweld
