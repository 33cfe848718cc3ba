#include "adopt/presets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "support/encoding.hpp"
#include "support/error.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {

std::string merged_presets(const std::string& theirs, const std::string& ours,
                           std::vector<std::string>& notes) {
  using Json = nlohmann::ordered_json;
  const SavedText saved(theirs);
  Json merged;
  try {
    merged = Json::parse(as_utf8(saved.text()), nullptr, true, true);
    merged["version"] = std::max(merged.value("version", 0), 6);
    const Json added = Json::parse(replace_all(ours, "\"common\"", "\"cuweld-common\""));
    for (const char* const list :
         {"configurePresets", "buildPresets", "testPresets", "workflowPresets"}) {
      for (const Json& preset : added[list]) {
        if (std::ranges::none_of(merged[list], [&](const Json& own) {
              return own.value("name", "") == preset.value("name", "");
            })) {
          merged[list].push_back(preset);
        } else {
          add_once(notes, fmt::format("your preset {} was kept in place of cuweld's",
                                      preset["name"].dump()));
        }
      }
    }
  } catch (const Json::exception& error) {
    throw Error(fmt::format("{}:{}: these are not valid presets", presets_file,
                            std::max(1, leading_number(search(error.what(), R"(line (\d+))")[1]))),
                "correct that line, or move the file away");
  }
  return saved.encode(saved.with_line_ends(merged.dump(2) + "\n"));
}

}  // namespace cuweld
