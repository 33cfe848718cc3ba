#pragma once

#include <set>
#include <string>

#include "driver/preprocessed.hpp"
#include "source/declarations.hpp"

namespace cuweld::driver {

/// Rewrites __shared__, __device__, __constant__ and __managed__ variables.
class Variables {
 public:
  Variables(Preprocessed& file, bool separable)
      : file_(file), tokens_(file.tokens()), separable_(separable) {}

  void rewrite(const Declaration& declaration, bool in_function, bool in_kernel);

  /// Those that both host and device code can reach.
  [[nodiscard]] const std::set<std::string>& names() const { return names_; }

 private:
  void move_alignas_first(const Declaration& declaration);
  void rewrite_static_shared(const Declaration& declaration, bool in_kernel);
  void rewrite_dynamic_shared(const Declaration& declaration, bool in_function);
  void rewrite_global(const Declaration& declaration);
  void guard_global(const Declaration& declaration, Index qualifier);
  [[nodiscard]] Index find_qualifier(const Declaration& declaration, std::string_view words) const;

  Preprocessed& file_;
  const Tokens& tokens_;
  bool separable_;
  std::set<std::string> names_;
  std::set<std::string_view> declared_extern_;
  std::set<std::pair<Index, std::string_view>> dynamic_shared_by_scope_;
};

}  // namespace cuweld::driver
