#include "diagnose/repairs/added_lines.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "diagnose/analysis.hpp"
#include "diagnose/reading/reading_order.hpp"

namespace cuweld {
namespace {

struct AddedLine {
  /// A pattern for the library's headers, of which the source must include one.
  std::string_view library;
  /// A pattern for the whole names that need the line.
  std::string_view names;
  /// It goes at the source's top. If it is empty, `header` goes below the library's #include.
  std::string_view macro;
  std::string_view header = {};
  /// A pattern for the headers that make the line needless.
  std::string_view unless = {};
  /// A pattern for the text, if only some uses of the names count.
  std::string_view use = {};
};

// The calls that nearly every program makes if it uses OpenGL beyond version 1.3.
constexpr std::string_view newer_opengl_calls =
    "gl(?:GenBuffers|BindBuffer|BufferData|MapBuffer|CreateShader|UseProgram|GenVertexArrays|"
    "GenFramebuffers|BindFramebuffer|GenerateMipmap|WindowPos2[if]|PointParameterf)(?:ARB|EXT)?";

// These have pointers under the functions' names, with which the prototypes would clash.
constexpr std::string_view opengl_loaders =
    R"((?i)\b(?:glew|glee|glad|gl3w|epoxy|glbinding|GLES\d?)\b|gl_core|(?:helper|cutil)\w*_gl)";

constexpr std::array added_lines = std::to_array<AddedLine>({
    {.library = R"(^GL(?:FW)?/|gl_interop)",
     .names = newer_opengl_calls,
     .macro = "GL_GLEXT_PROTOTYPES",
     .unless = opengl_loaders},
    {.library = "^opencv",
     .names = "DataType",
     .macro = "OPENCV_TRAITS_ENABLE_DEPRECATED",
     .use =
         R"(DataType\s*<\s*(?:cv::)?(?:Vec|Matx|Point|Complex|Scalar)[^;]*?>\s*::\s*(?:type|depth)\b)"},
    {.library = R"(Imf\w+File\.h$)",
     .names = "Header",
     .macro = "",
     .header = "ImfHeader.h",
     .unless = R"(Imf(?:Header|RgbaFile)\.h$)"},
    {.library = R"(Imf\w+File\.h$)",
     .names = "FrameBuffer|Slice",
     .macro = "",
     .header = "ImfFrameBuffer.h",
     .unless = R"(Imf(?:FrameBuffer|RgbaFile)\.h$)"},
});

class AddedLineChecker {
 public:
  AddedLineChecker(const Units& units, const AddedLine& row)
      : units_(units),
        row_(row),
        filter_([whole = fmt::format("^(?:{})$", row.names)](const NameUse& use) {
          return matches(use.name, whole);
        }) {}

  void check(const Unit& unit, Findings& findings) {
    const auto library = std::ranges::find_if(unit.outside, [&](const OutsideInclude& one) {
      return one.is_certain && matches(one.header, row_.library);
    });
    if (library == unit.outside.end() || is_provided_for(unit)) {
      return;
    }
    const std::vector<UnitUse> uses = filter_.uses_in(unit);
    const auto first = std::ranges::find_if(uses, [&](const UnitUse& where) {
      return where.is_certain && !where.use->is_in_macro &&
             !units_.is_own_name(unit, where.use->name) &&
             (row_.use.empty() || matches(where.file->text(), row_.use));
    });
    if (first == uses.end()) {
      return;
    }
    const SourceEdit edit = row_.macro.empty() ? include_below(*library) : define_in(*unit.source);
    if (edited_.insert(edit.piece.data()).second) {
      Finding finding = about(first->use->name, {first->file, first->use->line}, false);
      finding.message =
          fmt::format("{} does not give {} by itself", library->header, finding.subject);
      finding.fix = fmt::format("run cuweld check --fix, or add this to {}\n{}", edit.file->path,
                                trim(edit.replacement));
      finding.repair.edits = {edit};
      findings.push_back(std::move(finding));
    }
  }

 private:
  [[nodiscard]] bool is_provided_for(const Unit& unit) const {
    const auto provides = [&](std::string_view header) {
      return !row_.unless.empty() && matches(header, row_.unless);
    };
    const auto is_carried_provider = [&](const UnitFile& one) {
      return one.file != unit.source && provides(one.file->path);
    };
    return units_.is_own_name(unit, row_.macro) || units_.may_have_forced_include(*unit.source) ||
           std::ranges::any_of(unit.outside, provides, &OutsideInclude::header) ||
           std::ranges::any_of(unit.files, is_carried_provider);
  }

  [[nodiscard]] SourceEdit include_below(const OutsideInclude& library) const {
    const std::string_view line = text_of_directive(*library.file, *library.include);
    const std::string_view folder = library.header.substr(0, library.header.rfind('/') + 1);
    return insertion_after(*library.file, line,
                           fmt::format("\n#include <{}{}>", folder, row_.header));
  }

  /// It goes below the comment that opens the file.
  [[nodiscard]] SourceEdit define_in(const SourceFile& source) const {
    const std::optional<Token> first = Lexer(source.text()).next_past_comments();
    const std::string_view text = first ? first->text : std::string_view(source.text());
    return insertion_before(source, text, fmt::format("#define {}\n", row_.macro));
  }

  const Units& units_;
  const AddedLine& row_;
  UseFilter filter_;
  std::set<const char*> edited_;
};

}  // namespace

void check_added_lines(const Units& units, Findings& findings) {
  std::vector<AddedLineChecker> checkers;
  checkers.reserve(added_lines.size());
  for (const AddedLine& row : added_lines) {
    checkers.emplace_back(units, row);
  }
  for (const SourceFile* const source : units.built_sources()) {
    const Unit unit = units.unit_of(*source);
    // C takes a call for a declaration.
    if (unit.is_c()) {
      continue;
    }
    for (AddedLineChecker& checker : checkers) {
      checker.check(unit, findings);
    }
  }
}

}  // namespace cuweld
