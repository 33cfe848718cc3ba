#include "adopt/shared_settings.hpp"

#include <algorithm>
#include <map>

#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

using SettingList = std::vector<SharedSetting>;
using Property = SettingList CompileProperties::*;

/// Which of the shared items of several lists can be moved to the level above them.
enum class Movable {
  /// The order does not count.
  anywhere,
  /// The level above comes first on the command line.
  at_start,
  /// It comes last, as a target's include folders follow a source's.
  at_end,
};

SettingList take_common(const std::vector<SettingList*>& lists, Movable movable) {
  if (lists.empty()) {
    return {};
  }
  SettingList common = *lists[0];
  for (const SettingList* const list : lists) {
    if (movable == Movable::anywhere) {
      std::erase_if(common, [&](const SharedSetting& one) { return !has_item(*list, one); });
    } else if (movable == Movable::at_start) {
      common.erase(std::ranges::mismatch(common, *list).in1, common.end());
    } else {
      const auto last_difference =
          std::mismatch(common.rbegin(), common.rend(), list->rbegin(), list->rend()).first;
      common.erase(common.begin(), last_difference.base());
    }
  }
  for (SettingList* const list : lists) {
    std::erase_if(*list, [&](const SharedSetting& one) { return has_item(common, one); });
  }
  return common;
}

/// nvcc splits a value at its commas and drops its backslashes, and then hands it to a shell.
std::string escaped_for_nvcc(const std::string& define) {
  std::string escaped;
  bool is_in_quotes = false;
  for (const char letter : define) {
    if (letter == '\\') {
      escaped += R"(\\\)";
    } else if (letter == '$' || letter == '`') {
      escaped += R"(\\)";
    } else if (letter == ',' && !is_in_quotes) {
      escaped += '\\';
    } else if (letter == '"') {
      is_in_quotes = !is_in_quotes;
    }
    escaped += letter;
  }
  return escaped;
}

void add_define(Setting define, Language language, CompileProperties& properties) {
  // CMake defines this one by itself, in the same configurations.
  if (define.value == "NDEBUG" && define.when.configuration == When::Configuration::optimised) {
    return;
  }
  // CMake drops a definition that has parameters or a #, so those are written as options.
  const bool is_dropped = matches(define.value, R"(^\w+\(|#)");
  if (language == Language::cuda) {
    define.value = escaped_for_nvcc(define.value);
  }
  if (is_dropped) {
    properties.options.push_back({{Setting::Kind::option, "-D" + define.value, define.when}});
  } else {
    properties.definitions.push_back({std::move(define)});
  }
}

/// MSVC has a spelling of its own, and nvcc knows the other everywhere.
void add_forced_include(Setting include, Language language, CompileProperties& properties) {
  if (language == Language::c || language == Language::cxx) {
    const bool is_for_linux_too = include.when.holds_on_linux();
    include.when.toolchain = When::Toolchain::msvc;
    properties.options.push_back({include});
    if (!is_for_linux_too) {
      return;
    }
    include.when.toolchain = When::Toolchain::not_msvc;
  }
  properties.options.push_back({std::move(include)});
}

Setting openmp_option(Language language) {
  const std::string name(cmake_name_of(language == Language::cuda ? Language::cxx : language));
  const std::string flags = "${OpenMP_" + name + "_FLAGS}";
  return {Setting::Kind::cmake_text, language == Language::cuda ? "-Xcompiler=" + flags : flags};
}

struct TargetWide {
  bool has_standard = false;
  bool has_openmp = false;
};

CompileProperties properties_of_source(const PortedSource& source, TargetWide wide) {
  CompileProperties properties;
  for (const Setting& setting : source.settings) {
    if (setting.kind == Setting::Kind::define) {
      add_define(setting, source.language, properties);
    } else if (setting.kind == Setting::Kind::include) {
      properties.folders.push_back({setting});
    } else if (setting.kind == Setting::Kind::forced_include) {
      add_forced_include(setting, source.language, properties);
    } else {
      properties.options.push_back({setting});
    }
  }
  if (!source.standard.empty() && !wide.has_standard) {
    const bool is_cuda = source.language == Language::cuda;
    const std::string name = is_cuda ? replace_all(source.standard, "gnu", "c") : source.standard;
    const When when{is_cuda ? When::Toolchain::any : When::Toolchain::not_msvc};
    properties.options.push_back({{Setting::Kind::option, "-std=" + name, when}});
    // MSVC's own standard is C++14, and it has no earlier one.
    const Standard standard = standard_named(name).value_or(Standard{});
    if (source.language == Language::cxx && standard.year() > 2014) {
      const std::string_view version = standard.year() > 2020 ? "latest" : standard.cmake_name;
      properties.options.push_back(
          {{Setting::Kind::option, "/std:c++" + std::string(version), {When::Toolchain::msvc}}});
    }
  }
  if (source.has_openmp && !wide.has_openmp) {
    properties.options.push_back({openmp_option(source.language)});
  }
  return properties;
}

/// A source that is added later must not get options that were meant for another language.
bool suits_any_language(const SharedSetting& one) {
  return one.setting.kind != Setting::Kind::option || one.setting.value.starts_with("-U");
}

/// Moves to the target what all sources of a language have, and then what all languages have.
SettingList take_for_target(const PortedTarget& target, std::vector<CompileProperties>& sources,
                            Property property, Movable from_sources, Movable from_languages) {
  std::map<Language, std::vector<SettingList*>> lists;
  for (std::size_t i = 0; i < sources.size(); ++i) {
    lists[target.sources[i].language].push_back(&(sources[i].*property));
  }
  std::map<Language, SettingList> of_language;
  std::vector<SettingList*> all;
  all.reserve(lists.size());
  for (const auto& [language, own] : lists) {
    all.push_back(&(of_language[language] = take_common(own, from_sources)));
  }
  SettingList shared = take_common(all, from_languages);
  if (of_language.size() == 1) {
    for (SharedSetting& one : shared) {
      if (!suits_any_language(one) || one.setting.kind == Setting::Kind::forced_include) {
        one.language = of_language.begin()->first;
      }
    }
  }
  for (const auto& [language, rest] : of_language) {
    for (const SharedSetting& one : rest) {
      shared.push_back({one.setting, language});
    }
  }
  return shared;
}

SettingList take_for_folder(const std::vector<CompileProperties*>& targets, Property property,
                            Movable movable) {
  std::vector<SettingList*> lists;
  lists.reserve(targets.size());
  for (CompileProperties* const target : targets) {
    lists.push_back(&(target->*property));
  }
  return take_common(lists, movable);
}

}  // namespace

std::string shared_standard(const PortedTarget& target, Language language) {
  std::set<std::string> standards;
  for (const PortedSource& source : target.sources) {
    if (source.language == language) {
      standards.insert(source.standard);
    }
  }
  const bool can_be_shared = standards.size() == 1 && !would_spread_to_cuda(target, language);
  return can_be_shared ? *standards.begin() : "";
}

bool would_spread_to_cuda(const PortedTarget& target, Language language) {
  return language == Language::cxx && target.has(Language::cuda) &&
         shared_standard(target, Language::cuda).empty();
}

TargetProperties properties_of(const PortedTarget& target) {
  const bool has_openmp = std::ranges::all_of(target.sources, &PortedSource::has_openmp);
  std::map<Language, bool> has_standard;
  TargetProperties properties;
  for (const PortedSource& source : target.sources) {
    if (!has_standard.contains(source.language)) {
      has_standard[source.language] = !shared_standard(target, source.language).empty();
    }
    CompileProperties own =
        properties_of_source(source, {has_standard[source.language], has_openmp});
    // Undefining commutes with the other options, and is what languages most often share.
    std::stable_partition(own.options.begin(), own.options.end(), [](const SharedSetting& one) {
      return one.setting.value.starts_with("-U");
    });
    properties.of_sources.push_back(std::move(own));
  }
  const auto take = [&](Property property, Movable from_sources, Movable from_languages) {
    properties.own.*property =
        take_for_target(target, properties.of_sources, property, from_sources, from_languages);
  };
  take(&CompileProperties::definitions, Movable::anywhere, Movable::anywhere);
  take(&CompileProperties::folders, Movable::at_end, Movable::at_start);
  take(&CompileProperties::options, Movable::at_start, Movable::at_start);
  return properties;
}

CompileProperties take_shared(const std::vector<CompileProperties*>& targets) {
  return {take_for_folder(targets, &CompileProperties::definitions, Movable::anywhere),
          take_for_folder(targets, &CompileProperties::folders, Movable::at_start),
          take_for_folder(targets, &CompileProperties::options, Movable::at_start)};
}

}  // namespace cuweld
