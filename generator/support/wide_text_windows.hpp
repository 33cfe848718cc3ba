#pragma once

#include <string>
#include <string_view>

namespace cuweld {

/// Text as Windows' own functions take it. It is read as as_utf8() reads it.
std::wstring wide_text(std::string_view bytes);

}  // namespace cuweld
