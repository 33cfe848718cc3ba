#pragma once

#include <functional>
#include <string>
#include <unordered_map>
#include <vector>

#include "diagnose/reading/linux_code.hpp"
#include "diagnose/repair.hpp"

// Where a file's classes, functions and variables stand among its tokens. An outline tells what a
// file has; this is for the repairs that must edit a declaration, or know what a name refers to.
namespace cuweld {

/// A type without its specifiers, and the declarator that follows it. It may be a typedef's.
struct MappedVariable {
  Span type = {};
  /// The last word of the type outside template brackets: `vector` for `std::vector<int>`.
  std::string_view type_name = {};
  /// Where the name stands, or would stand if `has_name` is false.
  Index name = 0;
  bool has_name = false;
  bool is_builtin = false;
  bool is_const = false;
  bool is_typedef = false;
  bool is_pointer = false;
  /// Only for a single `&`.
  bool is_reference = false;
  bool is_array = false;
  /// Where a local variable or a parameter can be seen.
  Index end_of_scope = 0;
};

struct MappedFunction {
  /// An operator's is spelled without spaces.
  std::string name = {};
  /// The class in which it is declared, or the word before its `::`.
  std::string_view owner = {};
  /// All of it, with its template head.
  Span whole = {};
  Index name_start = 0;
  /// The bracket that opens its parameters.
  Index open = 0;
  MappedVariable result = {};
  /// One that could not be read has an empty type.
  std::vector<MappedVariable> parameters = {};
  Span body = {};
  /// Its class's too.
  Words template_types = {};
  bool has_body = false;
  bool is_qualified = false;
  bool is_friend = false;
  bool is_in_namespace = false;
  bool has_c_linkage = false;

  [[nodiscard]] Span head() const { return {whole.first, name_start}; }
  [[nodiscard]] bool is_member() const { return !owner.empty() && !is_friend; }
};

struct MappedClass {
  std::string_view name;
  Span bases;
  Words template_types;
  std::vector<MappedVariable> members = {};
};

class CodeMap {
 public:
  explicit CodeMap(const SourceFile& source);

  /// Null outside functions.
  [[nodiscard]] const MappedFunction* function_at(Index at) const;
  /// The local variable or parameter that the word there names, or null.
  [[nodiscard]] const MappedVariable* local_at(Index at) const;

  /// Whether its code or its macros have this word. Most checks can pass over most files by this.
  [[nodiscard]] bool mentions(std::string_view word) const;
  /// Calls `visit` with the file's code, and with each #define from that word on.
  void for_each_run(const std::function<void(const Tokens&)>& visit) const;

  [[nodiscard]] std::string_view piece(Span span) const;
  [[nodiscard]] SourceEdit replace(Span span, std::string text) const;
  [[nodiscard]] SourceEdit insert_before(Index at, std::string text) const;
  [[nodiscard]] SourceEdit insert_after(Index at, std::string text) const;
  [[nodiscard]] const Tokens& tokens() const { return code.tokens(); }

  const SourceFile* file;
  LinuxCode code;
  /// In the order of the text.
  std::vector<MappedFunction> functions;
  std::vector<MappedClass> classes;
  /// Those in no class and no namespace.
  std::vector<MappedVariable> globals;
  /// Those in an unnamed namespace, by their names.
  std::unordered_map<std::string_view, MappedVariable> private_globals;
  /// With the parameters. Each name's are in the order of the text.
  std::unordered_map<std::string_view, std::vector<MappedVariable>> locals;

 private:
  /// Each once, in order.
  Words words_;
};

}  // namespace cuweld
