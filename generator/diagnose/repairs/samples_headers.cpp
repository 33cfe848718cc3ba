#include "diagnose/repairs/samples_headers.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "diagnose/compat_header.hpp"
#include "diagnose/name_lists.hpp"
#include "diagnose/repairs/missing_headers.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

constexpr std::string_view names_like_the_samples =
    R"(^(?:(?:cut|cutil|shr|sdk|findCuda|getCmdLine)[A-Z]\w+|CUT_\w+)$)";

constexpr std::string_view vector_types = "^(?:make_)?((float|u?int)[234])$";

bool is_of_samples(const CompatPart* part) {
  return part != nullptr && part->file.starts_with("samples_");
}

/// The parts for vectors have names such as vector_dot and integer_vector_dot. Under its own name,
/// a part would be brought in by any other that has a variable called length.
const CompatPart* vector_part(std::string_view prefix, std::string_view name) {
  return compat_part_named(fmt::format("{}_{}", prefix, name));
}

bool may_be_from_samples(const NameUse& use) {
  return use.scope.empty() &&
         (is_of_samples(compat_part_named(use.name)) || matches(use.name, names_like_the_samples) ||
          vector_part("vector", use.name) != nullptr ||
          vector_part("integer_vector", use.name) != nullptr);
}

bool includes_any(const std::vector<OutsideInclude>& includes, std::string_view expression) {
  return std::ranges::any_of(
      includes, [&](const OutsideInclude& one) { return matches(one.header, expression); });
}

/// The project may overload these names, so they are provided even if it declares them too.
void add_vector_parts(const std::vector<UnitUse>& uses, std::set<std::string>& parts) {
  bool has_integer_vectors = false;
  for (const UnitUse& where : uses) {
    if (const Match type = search(where.use->name, vector_types)) {
      parts.insert("vector_" + type[1]);
      has_integer_vectors = has_integer_vectors || type.view(2) != "float";
    }
  }
  for (const UnitUse& where : uses) {
    const std::string_view name = where.use->name;
    if (where.use->form != NameUse::Form::call && !is_any_of(name, {"uint", "ushort"})) {
      continue;
    }
    if (const CompatPart* const part = vector_part("vector", name)) {
      parts.insert(part->names[0]);
    }
    const CompatPart* const for_integers = vector_part("integer_vector", name);
    if (for_integers != nullptr && has_integer_vectors) {
      parts.insert(for_integers->names[0]);
    }
  }
}

/// Some SDKs' checks ended in a brace or a semicolon, so that their callers needed none.
std::vector<SourceEdit> missing_semicolons(const SourceFile& file,
                                           const std::set<std::string>& parts) {
  std::vector<SourceEdit> edits;
  const LinuxCode code(file.text());
  const Tokens& tokens = code.tokens();
  for (Index at = 0; at < tokens.size(); ++at) {
    const Index close = tokens.partner(at + 1);
    if (tokens.is_word(at) && looks_like_macro(tokens[at].text) && tokens[close] == ")" &&
        (tokens.is_word(close + 1) || tokens[close + 1] == "}") &&
        matches(tokens[at].text, "SAFE_|CHECK_|_INIT|_EXIT|HANDLE_") &&
        parts.contains(std::string(tokens[at].text))) {
      edits.push_back({&file, tokens[close].text.substr(1), ";"});
    }
  }
  return edits;
}

/// helper_gl.h gave OpenGL's newer functions even to a file that had included gl.h before it.
std::optional<SourceEdit> ask_for_prototypes(const OutsideInclude& helper) {
  for (const Include& include : helper.file->outline.includes) {
    if (include.line < helper.include->line && matches(include.text, R"((?i)^GL\b|gl_interop)")) {
      const Include& first = helper.file->outline.includes.front();
      return insertion_before(*helper.file, helper.file->line(first.line),
                              "#define GL_GLEXT_PROTOTYPES\n");
    }
  }
  return std::nullopt;
}

class SamplesRepairer {
 public:
  explicit SamplesRepairer(const Project& project)
      : project_(project), units_(project.units()), missing_headers_(units_) {
    for (const SourceFile& file : project.files()) {
      if (file.is_code() && file.kind != FileKind::header && !file.is_included) {
        sources_.push_back(&file);
      }
      for (const Include& include : file.outline.includes) {
        uses_glew_ = uses_glew_ ||
                     (!is_samples_header(file.path) && matches(include.text, R"((?i)\bglew\.h$)"));
      }
    }
    lacks_library_ = calls_library_that_is_gone();
  }

  std::map<const Include*, SamplesRepair> repair_all() {
    for (const SourceFile* const source : sources_) {
      repair(units_.unit_of(*source, [&](const SourceFile& file) { return is_hollow(file); }));
    }
    return std::move(repairs_);
  }

 private:
  /// Whether a carried header belongs to libcutil or libshrutil. cutil_math.h stands alone.
  static bool is_of_old_library(const SourceFile& file) {
    return is_samples_header(file.path) &&
           matches(file.path, R"((^|/)(cutil(?!_math)|shr)\w*\.h$)");
  }

  [[nodiscard]] bool is_hollow(const SourceFile& file) const {
    return lacks_library_ && is_of_old_library(file);
  }

  /// Whether the project calls a function that a carried header declares and nothing defines.
  [[nodiscard]] bool calls_library_that_is_gone() const {
    const auto is_only_declared = [&](std::string_view name) {
      // These macros read the command line through the library.
      const bool reads_options =
          is_listed(name, "CUT_DEVICE_INIT CUT_EXIT cutilDeviceInit cutilExit");
      const std::vector<Definition>& all =
          project_.functions(reads_options ? "cutCheckCmdLineFlag" : name);
      return std::ranges::any_of(
                 all, [](const Definition& one) { return is_of_old_library(*one.file); }) &&
             std::ranges::none_of(all,
                                  [](const Definition& one) { return one.function->has_body; });
    };
    const auto calls_it = [&](const SourceFile& file) {
      return file.is_code() && !is_samples_header(file.path) &&
             std::ranges::any_of(units_.names_in(file).uses, [&](const NameUse& use) {
               return is_of_samples(compat_part_named(use.name)) && is_only_declared(use.name);
             });
    };
    return std::ranges::any_of(project_.files(), is_of_old_library) &&
           std::ranges::any_of(project_.files(), calls_it);
  }

  [[nodiscard]] bool is_gone(const OutsideInclude& one) const {
    if (!is_samples_header(one.header)) {
      return false;
    }
    if (const SourceFile* const copy = project_.nearest_to(one.header)) {
      return is_hollow(*copy);
    }
    return !units_.finder().is_on_disk(*one.file, std::string(one.header));
  }

  void repair(const Unit& unit) {
    std::vector<OutsideInclude> gone;
    std::ranges::copy_if(unit.outside, std::back_inserter(gone),
                         [&](const OutsideInclude& one) { return is_gone(one); });
    if (gone.empty()) {
      return;
    }
    std::set<std::string_view> unknown_names;
    const std::set<std::string> parts = parts_for(unit, gone, unknown_names);
    for (const OutsideInclude& one : gone) {
      SamplesRepair& entry = repairs_[one.include];
      entry.file = one.file;
      entry.repair.retired_includes = {{one.file, one.include}};
      entry.unknown_names.insert(unknown_names.begin(), unknown_names.end());
      for (const std::string& part : parts) {
        if (asked_.emplace(one.include, part).second) {
          entry.repair.uses.push_back({part});
        }
      }
      if (one.header.ends_with("helper_gl.h") && !uses_glew_) {
        if (const std::optional<SourceEdit> edit = ask_for_prototypes(one)) {
          entry.repair.edits.push_back(*edit);
        }
      }
    }
    add_edits(unit, parts, repairs_[gone[0].include].repair.edits);
  }

  std::set<std::string> parts_for(const Unit& unit, const std::vector<OutsideInclude>& gone,
                                  std::set<std::string_view>& unknown_names) {
    std::set<std::string> parts;
    const bool has_book_window = includes_any(gone, "cpu_bitmap|pu_anim|gl_helper");
    bool needs_opengl = has_book_window || includes_any(gone, R"(_gl\w*\.h$|paramgl)");
    const std::vector<UnitUse> uses = filter_.uses_in(unit);
    for (const UnitUse& where : uses) {
      const std::string_view name = where.use->name;
      const CompatPart* const part = compat_part_named(name);
      if (is_of_samples(part) && !units_.is_own_name(unit, name)) {
        parts.emplace(name);
        needs_opengl = needs_opengl || part->file == "samples_opengl.h";
      } else if (part == nullptr && where.use->form == NameUse::Form::call &&
                 matches(name, names_like_the_samples) && !units_.is_own_name(unit, name)) {
        unknown_names.insert(name);
      }
    }
    if (includes_any(gone, R"(_math\.h$)")) {
      add_vector_parts(uses, parts);
    }
    if (needs_opengl) {
      parts.insert(uses_glew_ ? "cuweld_opengl_by_glew" : "cuweld_opengl_by_prototypes");
    }
    if (has_book_window ||
        (includes_any(gone, "paramgl|rendercheck") && !includes_any(unit.outside, "(?i)glut"))) {
      parts.insert("CUWELD_HAS_GLUT");
    }
    if (!unit.is_cuda && includes_any(gone, "cuda|inline|math|book")) {
      parts.insert("CUWELD_HAS_RUNTIME");
    }
    return parts;
  }

  /// Programs leaned on the standard headers that the samples' brought in.
  void add_edits(const Unit& unit, const std::set<std::string>& parts,
                 std::vector<SourceEdit>& edits) {
    // A carried helper_cuda.h names each library under a test of whether its header was included.
    const auto counts = [](const UnitUse& where) {
      return where.use->is_certain || !is_samples_header(where.file->path);
    };
    for (MissingHeader& one : missing_headers_.find(unit, counts)) {
      edits.push_back(std::move(one.edit));
    }
    for (const UnitFile& one : unit.files) {
      if (searched_.insert(one.file).second) {
        const std::vector<SourceEdit> semicolons = missing_semicolons(*one.file, parts);
        edits.insert(edits.end(), semicolons.begin(), semicolons.end());
      }
    }
  }

  const Project& project_;
  const Units& units_;
  MissingHeaderFinder missing_headers_;
  UseFilter filter_{may_be_from_samples};
  std::vector<const SourceFile*> sources_;
  bool uses_glew_ = false;
  bool lacks_library_ = false;
  std::set<const SourceFile*> searched_;
  std::set<std::pair<const Include*, std::string>> asked_;
  std::map<const Include*, SamplesRepair> repairs_;
};

}  // namespace

bool is_samples_header(std::string_view header) {
  static const Pattern name(
      fmt::format(R"((?i)(?:^|[/\\])(?:{}|{})$)", samples_headers,
                  R"((?:book|cpu_bitmap|[cg]pu_anim|gl_helper)\.h|cuPrintf\.cuh?)"));
  return name.is_in(header);
}

std::map<const Include*, SamplesRepair> repair_samples_headers(const Project& project) {
  const auto includes_one = [](const SourceFile& file) {
    return std::ranges::any_of(file.outline.includes,
                               [](const Include& one) { return is_samples_header(one.text); });
  };
  if (std::ranges::none_of(project.files(), includes_one)) {
    return {};
  }
  return SamplesRepairer(project).repair_all();
}

}  // namespace cuweld
