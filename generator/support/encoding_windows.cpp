#include <windows.h>

#include <array>
#include <cstring>
#include <map>

#include "support/encoding.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"
#include "support/wide_text_windows.hpp"

namespace cuweld {
namespace {

/// Windows' number for an encoding other than UTF-16.
std::optional<UINT> code_page_of(const std::string& name) {
  static const std::map<std::string, UINT> pages = {
      {"UTF-8", CP_UTF8}, {"SHIFT_JIS", 932},      {"GB2312", 936}, {"GBK", 936},
      {"EUC-KR", 949},    {"KS_C_5601-1987", 949}, {"BIG5", 950},   {"GB18030", 54936}};
  constexpr UINT before_iso_8859 = 28590;
  if (const auto known = pages.find(to_upper(name)); known != pages.end()) {
    return known->second;
  }
  if (const Match page = search(name, R"((?i)^(?:CP|WINDOWS-)(\d+)$)")) {
    return leading_number(page[1]);
  }
  if (const Match part = search(name, R"((?i)^ISO-8859-(\d+)$)")) {
    return before_iso_8859 + leading_number(part[1]);
  }
  return std::nullopt;
}

std::string with_pairs_swapped(std::string bytes) {
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    std::swap(bytes[at], bytes[at + 1]);
  }
  return bytes;
}

std::optional<std::wstring> decode(std::string_view bytes, const std::string& encoding) {
  std::wstring wide(bytes.size(), L'\0');
  if (encoding.starts_with("UTF-16")) {
    const std::string ordered =
        encoding == "UTF-16BE" ? with_pairs_swapped(std::string(bytes)) : std::string(bytes);
    std::memcpy(wide.data(), ordered.data(), ordered.size());
    wide.resize(ordered.size() / 2);
    return ordered.size() % 2 == 0 ? std::optional(wide) : std::nullopt;
  }
  const std::optional<UINT> page = code_page_of(encoding);
  if (!page) {
    return std::nullopt;
  }
  const int size = static_cast<int>(bytes.size());
  wide.resize(
      MultiByteToWideChar(*page, MB_ERR_INVALID_CHARS, bytes.data(), size, wide.data(), size));
  return wide.empty() ? std::nullopt : std::optional(wide);
}

std::optional<std::string> encode(const std::wstring& wide, const std::string& encoding) {
  if (encoding.starts_with("UTF-16")) {
    const std::string bytes(reinterpret_cast<const char*>(wide.data()), 2 * wide.size());
    return encoding == "UTF-16BE" ? with_pairs_swapped(bytes) : bytes;
  }
  std::string bytes(3 * wide.size(), '\0');
  bytes.resize(WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, wide.data(),
                                   static_cast<int>(wide.size()), bytes.data(),
                                   static_cast<int>(bytes.size()), nullptr, nullptr));
  return bytes.empty() ? std::nullopt : std::optional(bytes);
}

}  // namespace

std::optional<std::string> convert(std::string_view bytes, const std::string& from,
                                   const std::string& to) {
  // Windows' functions give a length of zero both for no text and for a failure.
  if (bytes.empty()) {
    return "";
  }
  const std::optional<std::wstring> wide = decode(bytes, from);
  return wide ? encode(*wide, to) : std::nullopt;
}

// GetACP would give this program's own code page, which its manifest makes UTF-8.
std::string usual_encoding() {
  std::array<char, 8> number{};
  GetLocaleInfoA(LOCALE_SYSTEM_DEFAULT, LOCALE_IDEFAULTANSICODEPAGE, number.data(), number.size());
  return std::string("CP") + number.data();
}

std::wstring wide_text(std::string_view bytes) {
  return decode(as_utf8(bytes), "UTF-8").value_or(L"");
}

}  // namespace cuweld
