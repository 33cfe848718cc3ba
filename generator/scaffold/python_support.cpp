#include "scaffold/python_support.hpp"

#include <fmt/format.h>

#include "support/encoding.hpp"
#include "support/pattern.hpp"

namespace cuweld {
namespace {

FileSet only_support(FileSet files) {
  std::erase_if(files, [](const auto& file) {
    return !matches(file.first, R"(^src/call[./]|^python/\w+/_(gradients|operators|routing)\.py$)");
  });
  return files;
}

/// The hash of the file as cuweld last wrote it. Release 0.1 had two of them, and recorded neither.
std::string hash_as_written(const std::string& path, const Manifest& manifest) {
  static const std::map<std::string, std::string> of_first_release = {
      {"src/call.hpp", "xxh128:b52b39e0116cc0946febbfcdca826188"},
      {"src/call.cpp", "xxh128:171b857d8215f9cd310394fe3b8dbd87"}};
  for (const auto* const hashes : {&manifest.files, &of_first_release}) {
    if (hashes->contains(path)) {
      return hashes->at(path);
    }
  }
  return {};
}

}  // namespace

void record_python_support(const FileSet& of_kind, Manifest& manifest) {
  for (const auto& [path, content] : only_support(of_kind)) {
    manifest.files[path] = content_hash(content);
  }
}

std::optional<std::string> update_python_support(const FileSet& of_kind, Manifest& manifest,
                                                 Plan& plan) {
  const FileSet support = only_support(of_kind);
  // Where both are gone, the user has moved the files or does without them.
  if (support.empty() || (!plan.read("src/call.hpp") && !plan.read("src/call.cpp"))) {
    return std::nullopt;
  }
  FileSet changed;
  for (const auto& [path, content] : support) {
    const std::string written = hash_as_written(path, manifest);
    if (!plan.read(path)) {
      changed[path] = content;
      continue;
    }
    const SavedText present(plan.read(path).value_or(""));
    const std::string hash = content_hash(present.text());
    if (content_hash(content) == written || content_hash(content) == hash) {
      continue;
    }
    if (hash != written) {
      return fmt::format(
          "{0} has your edits, so the code that takes arrays from Python stays as it is; to get "
          "the new code, move {0} out of the project and run cuweld update",
          path);
    }
    changed[path] = present.encode(present.with_line_ends(content));
  }
  for (const auto& [path, content] : changed) {
    plan.write(path, content);
  }
  record_python_support(of_kind, manifest);
  return std::nullopt;
}

}  // namespace cuweld
