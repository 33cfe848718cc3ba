#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

namespace cuweld {

// NOLINTNEXTLINE(bugprone-exception-escape): json's destructor allocates.
struct RenderRequest {
  struct Output {
    /// A template too.
    std::string path;
    std::string source;
  };

  /// All that templates can include or extend, by name. Jinja2 itself opens no file.
  std::map<std::string, std::string> sources;
  /// The file that each source came from, for errors.
  std::map<std::string, std::string> origins;
  std::vector<Output> outputs;
  nlohmann::json variables;
};

struct RenderedFile {
  std::string path;
  std::string text;
};

/// Renders each output, with the first Python that has Jinja2, in one run of render.py.
std::vector<RenderedFile> render(const RenderRequest& request);

/// The versions and the path of the Python that would render. Throws if there is none.
std::string describe_python();

}  // namespace cuweld
