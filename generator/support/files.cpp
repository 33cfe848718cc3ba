#include "support/files.hpp"

#include <fmt/format.h>
#include <uv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>

#include "support/environment.hpp"
#include "support/error.hpp"

namespace cuweld {
namespace {

struct CloseFile {
  void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using OpenFile = std::unique_ptr<std::FILE, CloseFile>;

std::error_code last_error() { return {errno, std::generic_category()}; }

}  // namespace

Error file_error(std::string_view action, const fs::path& path, std::error_code cause) {
  std::string fix = "check the path, and run the command again";
  if (cause == std::errc::no_space_on_device || cause == std::errc::file_too_large ||
      cause.value() == EDQUOT) {
    fix = "free some space, or choose a folder on another disk";
  } else if (cause == std::errc::permission_denied || cause == std::errc::read_only_file_system) {
    fix = "change its permissions, or choose a folder that you may use";
  }
  return {fmt::format("cannot {} {}: {}", action, path.string(), cause.message()), fix};
}

std::string read_file(const fs::path& file) {
  const OpenFile stream(std::fopen(file.string().c_str(), "rb"));
  std::string content;
  std::array<char, 65536> block;
  while (stream && std::feof(stream.get()) == 0 && std::ferror(stream.get()) == 0) {
    content.append(block.data(), std::fread(block.data(), 1, block.size(), stream.get()));
  }
  if (!stream || std::ferror(stream.get()) != 0) {
    throw file_error("read", file, last_error());
  }
  return content;
}

void write_file(const fs::path& file, std::string_view content) {
  OpenFile stream(std::fopen(file.string().c_str(), "wb"));
  // A full disk may show only when the file is closed.
  if (!stream || std::fwrite(content.data(), 1, content.size(), stream.get()) != content.size() ||
      std::fclose(stream.release()) != 0) {
    throw file_error("write", file, last_error());
  }
}

std::vector<fs::path> files_below(const fs::path& folder) {
  std::vector<fs::path> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_symlink() || !entry.is_directory()) {
      files.push_back(entry.path().lexically_relative(folder));
    }
  }
  std::sort(files.begin(), files.end());
  return files;
}

fs::path logical_path(const fs::path& path) {
  std::error_code ignored;
  fs::path here = environment_variable("PWD");
  if (!here.is_absolute() || !fs::equivalent(here, ".", ignored)) {
    here = fs::current_path();
  }
  fs::path result = (here / path).lexically_normal();
  // Below a symlink, ".." leads elsewhere than it seems to.
  const fs::path real = fs::weakly_canonical(fs::absolute(path), ignored).lexically_normal() / "";
  if (fs::weakly_canonical(result, ignored) / "" != real) {
    result = real;
  }
  return result.has_filename() ? result : result.parent_path();
}

bool is_inside(const fs::path& path, const fs::path& folder) {
  const fs::path way = path.lexically_normal().lexically_relative(folder.lexically_normal());
  return !way.empty() && *way.begin() != "..";
}

bool is_present(const fs::path& path) { return fs::exists(fs::symlink_status(path)); }

bool is_executable(const fs::path& file) {
  std::error_code ignored;
  const fs::file_status status = fs::status(file, ignored);
  return fs::is_regular_file(status) &&
         (status.permissions() & fs::perms::owner_exec) != fs::perms::none;
}

TemporaryFolder::TemporaryFolder() {
  const fs::path pattern = fs::temp_directory_path() / "cuweld-XXXXXX";
  uv_fs_t request;
  const int status = uv_fs_mkdtemp(nullptr, &request, pattern.string().c_str(), nullptr);
  if (status == 0) {
    path_ = request.path;
  }
  uv_fs_req_cleanup(&request);
  if (status != 0) {
    throw file_error("create", pattern, {-status, std::generic_category()});
  }
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace cuweld
