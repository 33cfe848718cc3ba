// CUDA's headers: the wrong one, or not found.

#include <algorithm>

#include "build/flags.hpp"
#include "diagnose/analysis.hpp"

namespace cuweld {
namespace {

/// The names of the runtime's that nearly every program uses.
constexpr std::string_view runtime_names =
    "cuda(?:"
    "Success|Error(?:_t)?|Get(?:LastError|ErrorString)|RuntimeGetVersion|"
    "Malloc(?:Managed|Host|Pitch)?|Free(?:Host)?|Memset|MemGetInfo|"
    "Memcpy(?:Async|2D|HostToDevice|DeviceToHost|DeviceToDevice)?|"
    "Device(?:Prop|Synchronize|Reset)|[GS]etDevice|GetDevice(?:Count|Properties)|"
    "(?:Stream|Event)(?:_t|Create|Destroy|Synchronize|Record))";

void check_runtime_header(const Project& project, Findings& findings) {
  const Pattern name(fmt::format("^{}$", runtime_names));
  const RareFlag forced_include(project, Role::forced_include);
  const auto look = [&](const SourceFile& source, const SourceFile& file) {
    const auto use = std::ranges::find_if(file.outline.cuda_words, [&](const Mention& word) {
      return word.condition.holds_in_c() && name.find(word.text) && !project.declares(word.text) &&
             !has_item(file.outline.types, word.text);
    });
    if (use == file.outline.cuda_words.end() || !lacks_runtime_header(source)) {
      return;
    }
    const Verdict is_absent = forced_include.is_absent_for(source);
    if (!is_absent) {
      return;
    }
    Finding& finding =
        findings.emplace_back(unless(is_absent.doubt, about(use->text, {&file, use->line})));
    const auto driver = std::ranges::find(file.outline.includes, "cuda.h", &Include::text);
    if (driver != file.outline.includes.end() && driver->condition.holds_in_c()) {
      const std::string_view line = file.line(driver->line);
      finding.place.line = driver->line;
      finding.repair.edits = {insertion_before(file, line, "#include <cuda_runtime.h>\n")};
    }
  };
  for_each_host_file(project, FileKind::c, findings, look);
  for_each_host_file(project, FileKind::cxx, findings, look);
}

std::optional<Finding> explain_runtime_header(const Evidence& evidence) {
  const SourceFile* const file = evidence.place().file;
  const bool is_undeclared =
      !evidence.message.unknown_name.empty() ||
      matches(evidence.message.text, "implicit|undefined struct|incomplete|storage size|C2079");
  const Match name =
      search(evidence.message.text,
             fmt::format(R"(^[^;]*?(?:['"]|struct )({}|dim3|float[234])\b)", runtime_names));
  const Match in_source =
      search(evidence.message.excerpt, fmt::format(R"(\b({})\b)", runtime_names));
  const bool lacks_header = file != nullptr && lacks_runtime_header(*file);
  const bool fits = name ? is_undeclared || lacks_header : in_source && lacks_header;
  const auto is_runtimes = [](std::string_view header) { return contains(header, "cuda_runtime"); };
  const bool has_header = file != nullptr && external_include(*file, is_runtimes) != nullptr;
  if (!fits || has_header || contains(evidence.message.text, "no member") ||
      !evidence.message.is_from_host_compiler) {
    return std::nullopt;
  }
  return about(name ? name[1] : in_source[1], evidence.place());
}

bool names_folder(const Flag& flag) {
  return flag.role == Role::include_folder || flag.role == Role::system_include_folder;
}

/// Whether a step searches no folder whose path has one of `hints`, which is a pattern.
Verdict lacks_folder(const Step& step, std::string_view hints) {
  const auto may_be_it = [&](const Flag& flag) {
    // The path of a folder in the tree may have such a word by chance.
    const bool is_in_tree = !matches(flag.value, R"(^(/|\.\.|[A-Za-z]:|\x01))");
    const bool is_cmakes_own = step.system == BuildSystem::cmake && is_in_tree;
    return names_folder(flag) && !is_cmakes_own &&
           matches(flag.text + " " + (is_in_tree ? "" : flag.value), hints);
  };
  if (step.find(may_be_it) != nullptr) {
    return {false};
  }
  const Flag* const unknown = step.find(
      [](const Flag& flag) { return names_folder(flag) && flag.value.starts_with(unknown_mark); });
  return {true, unknown != nullptr ? doubt_about(*unknown) : doubt_or_condition(step)};
}

/// Reports host sources that include such a header and are compiled with no folder for it.
void check_include_path(const Project& project, const HeaderTest& is_wanted,
                        std::string_view folder_hints, Findings& findings) {
  std::set<const Step*> settled;
  for (const BuildTarget& target : project.build().targets) {
    for (const BuildSource& source : target.sources) {
      const Step& step = *source.compile;
      const bool is_host = step.tool() == Tool::c || step.tool() == Tool::cxx;
      if (!is_host || source.file == nullptr || settled.contains(&step)) {
        continue;
      }
      const Verdict lacks = lacks_folder(step, folder_hints);
      if (!lacks) {
        settled.insert(&step);
      } else if (const Include* const include = external_include(*source.file, is_wanted)) {
        findings.push_back(unless(lacks.doubt, about(include->text, step.place)));
        settled.insert(&step);
      }
    }
  }
}

std::optional<Finding> explain_include_path(const Evidence& evidence) {
  const Place place = compile_place(evidence.project, evidence.place().file, Tool::cxx);
  return about(evidence.subject, place.is_in_tree() ? place : evidence.place());
}

}  // namespace

std::vector<Analysis> header_analyses() {
  return {
      {.id = "cccl-include-path-missing",
       .confirm = explain_include_path,
       .check =
           [](const Project& p, Findings& f) {
             check_include_path(p, is_cccl_header, "(?i)cccl|thrust|cub|cuda-1[012]|cuweld", f);
           },
       .needs = Needs::compile},
      {.id = "cuda-include-path-missing",
       .confirm = explain_include_path,
       .check =
           [](const Project& p, Findings& f) {
             check_include_path(p, is_toolkit_header,
                                "(?i)cuda|nvidia|conda|cuweld|targets|/usr/(local/)?include", f);
           },
       .needs = Needs::compile},
      {.id = "runtime-header-missing",
       .recognise = explain_runtime_header,
       .check = check_runtime_header},
  };
}

}  // namespace cuweld
