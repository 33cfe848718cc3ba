#include <iconv.h>

#include <cstdint>

#include "support/encoding.hpp"

namespace cuweld {

std::optional<std::string> convert(std::string_view bytes, const std::string& from,
                                   const std::string& to) {
  iconv_t converter = iconv_open(to.c_str(), from.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    return std::nullopt;
  }
  std::string result(4 * bytes.size() + 4, '\0');
  char* in = const_cast<char*>(bytes.data());
  char* out = result.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = result.size();
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  result.resize(result.size() - out_left);
  return in_left == 0 ? std::optional(std::move(result)) : std::nullopt;
}

std::string usual_encoding() { return "CP1252"; }

}  // namespace cuweld
