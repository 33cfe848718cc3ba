#include "driver/assembly_text.hpp"

#include <cxxabi.h>

#include <memory>

#include "support/text.hpp"

namespace cuweld::driver {

bool Line::defines() const {
  return is_label() ||
         is_listed(operation, ".globl .global .weak .local .hidden .type .size .comm .section");
}

void for_each_line(std::string_view text, const std::function<void(const Line&)>& visit) {
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    const std::string_view operation = trim(line).substr(0, trim(line).find_first_of(" \t"));
    const std::string_view rest = trim(trim(line).substr(operation.size()));
    visit({line, operation, rest.substr(0, rest.find_first_of(", \t"))});
  }
}

std::vector<std::string_view> symbols_in(const Line& line) {
  if (is_listed(line.operation, ".string .ascii .asciz .file .ident .loc")) {
    return {};
  }
  const auto is_in_name = [](char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' ||
           letter == '.' || letter == '$' || letter < 0;
  };
  // An instruction's own name is no symbol, even if a function is called `add`.
  std::size_t at =
      line.is_label() || line.operation.empty() ? 0 : line.operation.end() - line.text.begin();
  std::vector<std::string_view> symbols;
  while (at < line.text.size()) {
    std::size_t end = at + 1;
    if (is_in_name(line.text[at]) && line.text[at] != '$') {
      while (end < line.text.size() && is_in_name(line.text[end])) {
        ++end;
      }
      // A register follows a %, and a kind of relocation follows an @.
      if (at == 0 || (line.text[at - 1] != '%' && line.text[at - 1] != '@')) {
        symbols.push_back(line.text.substr(at, end - at));
      }
    }
    at = end;
  }
  return symbols;
}

std::string renamed(const Line& line, const Renames& renames) {
  std::string result;
  const char* copied = line.text.data();
  for (const std::string_view symbol : symbols_in(line)) {
    if (const auto found = renames.find(symbol); found != renames.end()) {
      result.append(copied, symbol.data()).append(found->second);
      copied = symbol.data() + symbol.size();
    }
  }
  return result.append(copied, line.text.data() + line.text.size());
}

std::string demangled(const std::string& symbol) {
  const std::unique_ptr<char, void (*)(void*)> text(
      symbol.starts_with("_Z") ? abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr)
                               : nullptr,
      std::free);
  return text ? text.get() : symbol;
}

}  // namespace cuweld::driver
