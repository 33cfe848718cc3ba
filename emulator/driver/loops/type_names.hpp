#pragma once

#include <unordered_map>

#include "driver/loops/syntax.hpp"

namespace cuweld::driver::loops {

inline constexpr std::string_view type_keywords =
    "void bool char wchar_t char16_t char32_t short int long float double signed unsigned auto "
    "__int128";
/// Stands for `decltype` in inlined code. The user's own keeps a kernel on fibers, since a variable
/// of the copy may be a reference, or lack a const.
inline constexpr std::string_view type_of_word = "cuweld_type_of";
/// The words of a declaration that say where the variable lives, and are no part of its type.
inline constexpr std::string_view storage_words =
    "register static extern constexpr typedef __shared__ __device__";
inline constexpr std::string_view type_qualifiers =
    "const volatile __restrict __restrict__ typename struct class union enum";

/// Each word that names a type somewhere in a file. Only a template's parameters have a scope here.
class TypeNames {
 public:
  explicit TypeNames(const Tokens& tokens);

  /// `word` must point into the file's text, or else no template's parameter is meant.
  [[nodiscard]] bool has(std::string_view word) const;
  /// `declarator` is empty where the type is written whole, as in a cast.
  [[nodiscard]] Sort sort_of(const Tokens& tokens, Span specifiers, Span declarator = {}) const;

 private:
  void note(Index name, Sort sort);
  void note_typedef(Index keyword);
  void note_class_or_parameter(Index keyword);
  [[nodiscard]] Sort sort_of_words(const Tokens& tokens, Span specifiers) const;

  [[nodiscard]] bool is_parameter(std::string_view word) const;

  const Tokens& tokens_;
  /// The text of each template that has a type parameter of the name.
  std::unordered_multimap<std::string_view, std::string_view> parameters_;
  std::unordered_map<std::string_view, Sort> sorts_;
};

}  // namespace cuweld::driver::loops
