#include "diagnose/includes.hpp"

#include <algorithm>

#include "cuda/libraries.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// Whether a header is known not to bring the runtime's with it.
bool is_plain_header(std::string_view header) {
  return matches(header, R"(^([a-z_]+|std\w+\.h|sys/\w+\.h)$)") ||
         is_any_of(header,
                   {"cuda.h", "math.h", "string.h", "time.h", "assert.h", "limits.h", "float.h",
                    "ctype.h", "errno.h", "unistd.h", "inttypes.h", "omp.h", "mpi.h", "pthread.h"});
}

}  // namespace

bool lacks_runtime_header(const SourceFile& source) {
  return std::ranges::all_of(reach(source), [](const SourceFile* file) {
    for (std::size_t i = 0; i < file->included.size(); ++i) {
      if (file->included[i] == nullptr && !is_plain_header(file->outline.includes[i].text)) {
        return false;
      }
    }
    return true;
  });
}

const Include* external_include(const SourceFile& file, const HeaderTest& test) {
  const auto holds = [&](const Include& include) {
    return file.kind == FileKind::cuda
               ? include.condition.holds_in_cuda()
               : include.condition.holds_in_c() ||
                     (file.kind != FileKind::c && include.condition.holds_in_cxx());
  };
  for (const SourceFile* one : reach(file, holds)) {
    for (std::size_t i = 0; i < one->included.size(); ++i) {
      if (one->included[i] == nullptr && holds(one->outline.includes[i]) &&
          test(one->outline.includes[i].text)) {
        return &one->outline.includes[i];
      }
    }
  }
  return nullptr;
}

bool is_toolkit_header(std::string_view header) {
  const Library* const library = library_with_header(header);
  return library != nullptr && !library->is_in_cccl() &&
         library->source != Library::Source::separate;
}

bool is_cccl_header(std::string_view header) {
  const Library* const library = library_with_header(header);
  return library != nullptr && library->is_in_cccl();
}

}  // namespace cuweld
