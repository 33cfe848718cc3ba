#include "diagnose/repairs/opengl_loaders.hpp"

#include <algorithm>

#include "diagnose/analysis.hpp"
#include "diagnose/reading/reading_order.hpp"
#include "diagnose/reading/units.hpp"

namespace cuweld {
namespace {

bool is_glad_header(std::string_view header) {
  return matches(header, R"((?:^|/)(?:glad|glad/gl)\.h$)");
}

/// Null if the tree lacks glad.c.
const SourceFile* source_of_glad(const Project& project) {
  for (const Definition& one : project.functions("gladLoadGL")) {
    if (one.function->has_body && one.file->kind != FileKind::header) {
      return one.file;
    }
  }
  return nullptr;
}

/// Any build but Visual Studio's may fetch or generate it, or link it as a library.
bool may_build_provide_glad(const Project& project) {
  return std::ranges::any_of(project.files(), [](const SourceFile& file) {
    const bool is_adopted = contains(file.text(), "cuweld");
    return file.is_build_file() && file.kind != FileKind::visual_studio && !is_adopted &&
           matches(file.text(), "(?i)glad");
  });
}

Finding about_missing_glad(const SourceFile& file, const Include& include) {
  Finding finding = about(include.text, {&file, include.line}, false);
  finding.message = "the project lacks a part of glad, which loads OpenGL's functions";
  finding.fix =
      "add glad's header and source to the project, or run cuweld check --fix, which uses the "
      "system's OpenGL outside Windows";
  return finding;
}

/// Puts a piece of the file under #ifdef _WIN32.
std::vector<SourceEdit> kept_for_windows(const SourceFile& file, std::string_view piece) {
  return {insertion_before(file, piece, "#ifdef _WIN32\n"),
          insertion_after(file, piece, piece.ends_with('\n') ? "#endif\n" : "\n#endif")};
}

void check_glad(const Project& project, const std::vector<UnitFile>& files, Findings& findings) {
  const Units& units = project.units();
  const SourceFile* const source = source_of_glad(project);
  Findings found;
  bool is_needed = false;
  for (const UnitFile& one : files) {
    const std::vector<IncludeTarget>& targets = units.targets_in(*one.file);
    for (std::size_t i = 0; i < targets.size(); ++i) {
      if (!is_glad_header(targets[i].spelling) || one.names->includes[i] == Presence::never) {
        continue;
      }
      const bool has_header = targets[i].file != nullptr ||
                              units.finder().find_installed(targets[i].spelling).has_value();
      // A header of glad 2 may hold its source too.
      if (has_header && (source != nullptr || !targets[i].spelling.ends_with("glad.h"))) {
        return;
      }
      is_needed = is_needed || (one.is_certain && one.names->includes[i] == Presence::always);
      const Include& include = one.file->outline.includes[i];
      Repair& repair = found.emplace_back(about_missing_glad(*one.file, include)).repair;
      if (one.file == source) {
        repair.edits = kept_for_windows(*source, source->text());
      } else {
        repair.edits = kept_for_windows(*one.file, text_of_directive(*one.file, include));
        repair.uses = {{"cuweld_opengl_without_glad", one.file, include.line + 1}};
      }
    }
  }
  // A build that generated the header would generate the source too.
  if (is_needed && (source != nullptr || !may_build_provide_glad(project))) {
    findings.insert(findings.end(), found.begin(), found.end());
  }
}

/// NVIDIA's helper_gl.h takes GLEW on Windows, and on Linux has pointers of its own, under the
/// names that GLEW has made into macros.
void check_helper_beside_glew(const Units& units, const SourceFile& helper, Findings& findings) {
  const Match test =
      search(helper.text(), R"((?m)^(#ifdef __linux__)\s+#ifndef HELPERGL_EXTERN_GL_FUNC)");
  const auto has_both = [&](const SourceFile* source) {
    const Unit unit = units.unit_of(*source);
    const auto is_glew = [](const OutsideInclude& one) { return one.header == "GL/glew.h"; };
    return std::ranges::count(unit.files, &helper, &UnitFile::file) > 0 &&
           (unit.declares("glewInit") || std::ranges::any_of(unit.outside, is_glew));
  };
  if (!test || std::ranges::none_of(units.built_sources(), has_both)) {
    return;
  }
  Finding& finding = findings.emplace_back(about("helper_gl.h", {&helper, 1}, false));
  finding.message = "on Linux, helper_gl.h defines OpenGL's functions a second time beside GLEW";
  finding.fix = "leave them out where GLEW is included, or run cuweld check --fix";
  finding.repair.edits = {
      {&helper, test.view(1), "#if defined(__linux__) && !defined(__glew_h__)"}};
}

}  // namespace

void check_opengl_loaders(const Project& project, Findings& findings) {
  const std::vector<UnitFile> files = compiled_files(project.units());
  check_glad(project, files, findings);
  for (const UnitFile& one : files) {
    if (one.file->path.ends_with("helper_gl.h")) {
      check_helper_beside_glew(project.units(), *one.file, findings);
    }
  }
}

}  // namespace cuweld
