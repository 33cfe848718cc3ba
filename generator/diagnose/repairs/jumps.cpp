#include "diagnose/repairs/jumps.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>
#include <set>

namespace cuweld {
namespace {

constexpr std::string_view starts_of_no_local =
    "return delete goto else do case throw new using typedef static extern __shared__ struct class "
    "enum union namespace";

constexpr std::string_view plain_types =
    "bool char short int long unsigned float double size_t clock_t cudaError_t";

struct LocalDeclaration {
  Index start = 0;
  std::vector<Index> names = {};
  bool is_initialised = false;
};

/// The first variable's name, or `start` if the statement declares none.
Index first_name_of(const Tokens& tokens, Index start) {
  if (!tokens.is_word(start) || tokens.is_any(start, starts_of_no_local)) {
    return start;
  }
  Index at = start;
  while (tokens.is_word(at) || tokens.is_any(at, ":: * &") ||
         (tokens.may_open_angle(at) && tokens.angle_partner(at) != at)) {
    at = (tokens[at] == "<" ? tokens.angle_partner(at) : at) + 1;
  }
  const bool is_name = tokens.is_word(at - 1) && tokens[at - 2] != "::";
  return is_name && tokens.is_any(at, "= ( { [ , ;") ? at - 1 : start;
}

LocalDeclaration read_local(const Tokens& tokens, Index start) {
  LocalDeclaration local{start};
  const Index first = first_name_of(tokens, start);
  if (first == start) {
    return local;
  }
  const bool has_constructor =
      tokens.mentions({start, first}, "dim3 string vector ifstream ofstream stringstream") &&
      tokens[first - 1] != "*";
  for (const Span item : tokens.items({first, tokens.find_outside(first, ";")})) {
    Index name = item.first;
    while (tokens.is_any(name, "* &")) {
      ++name;
    }
    local.names.push_back(name);
    local.is_initialised = local.is_initialised || has_constructor ||
                           tokens.find_outside(name, "= ( { , ;") < item.end;
  }
  return local;
}

/// A declaration that moves to the top of its block.
struct MovedDeclaration {
  std::string text;
  /// They leave only the assignments in its old place.
  std::vector<SourceEdit> edits;
};

/// Whether the text means the same at the top of the block that `open` begins.
bool can_stand_at_top(const CodeMap& map, Index open, const LocalDeclaration& local, Span text) {
  const Tokens& tokens = map.tokens();
  for (Index at = text.first; at < text.end; ++at) {
    const MappedVariable* const used = map.local_at(at);
    if (used != nullptr && used->name > open && used->name < local.start) {
      return false;
    }
  }
  // An outer variable of the same name would now be hidden.
  return std::ranges::none_of(local.names, [&](Index name) {
    return tokens.mentions({open, local.start}, tokens[name].text);
  });
}

bool has_only_constants(const Tokens& tokens, const LocalDeclaration& local) {
  for (const Index name : local.names) {
    const Index end = tokens.find_outside(name, ", ;");
    for (Index at = tokens.find_outside(name, "= ( { , ;"); at < end; ++at) {
      if (tokens.is_word(at) && !tokens.is_any(at, "NULL nullptr true false")) {
        return false;
      }
    }
  }
  return true;
}

/// Whether `T x = value;` means the same as `T x; x = value;`.
bool can_be_assigned(const Tokens& tokens, const LocalDeclaration& local, Index name) {
  const Span type = {local.start, local.names[0]};
  const bool is_plain = tokens[name - 1] == "*" || tokens.is_any(type.end - 1, plain_types);
  return is_plain && tokens[name + 1] == "=" && tokens[name + 2] != "{" &&
         !tokens.mentions(type, "const constexpr auto");
}

std::optional<MovedDeclaration> moved_to_top(const CodeMap& map, Index open,
                                             const LocalDeclaration& local) {
  const Tokens& tokens = map.tokens();
  const Span whole = {local.start, tokens.find_outside(local.start, ";") + 1};
  if (map.code.at_line(tokens[local.start].line) != Presence::always) {
    return std::nullopt;
  }
  if (has_only_constants(tokens, local) && can_stand_at_top(map, open, local, whole)) {
    return MovedDeclaration{tokens.text(whole), {map.replace(whole, "")}};
  }
  MovedDeclaration moved;
  std::vector<std::string> declarators;
  Index first = local.start;
  for (const Index name : local.names) {
    if (!can_be_assigned(tokens, local, name) ||
        !can_stand_at_top(map, open, local, {first, name})) {
      return std::nullopt;
    }
    declarators.push_back(tokens.text({first, name + 1}));
    moved.edits.push_back(map.replace({first, name + 1}, std::string(tokens[name].text)));
    first = tokens.find_outside(name, ", ;") + 1;
  }
  moved.text = fmt::format("{};", fmt::join(declarators, ", "));
  return moved;
}

/// Puts a brace before a token: on a line of its own, if the token begins one.
SourceEdit brace_before(const SourceFile& file, const Token& token, std::string_view brace,
                        std::string_view indent) {
  if (file.indent_of_line(token.line).end() != token.text.begin()) {
    return insertion_before(file, token.text, fmt::format("{} ", brace));
  }
  return insertion_before(file, file.line(token.line), fmt::format("{}{}\n", indent, brace));
}

}  // namespace

Jump follow_jump(const Tokens& tokens, Index keyword) {
  // Keeps jumps that lead backwards from taking quadratic time.
  constexpr Index longest_jump = 50000;
  Jump jump;
  bool starts_statement = false;
  for (Index at = keyword + 2; at < std::min(tokens.size(), keyword + longest_jump);
       at = tokens.after(at)) {
    const bool is_label = starts_statement && tokens[at + 1] == ":";
    if (is_label && tokens[at] == tokens[keyword + 1].text) {
      jump.label = at;
      return jump;
    }
    // No block may open above another label, whose own jumps would then enter it.
    if (tokens[at] == "}" || is_label || tokens[at] == "case") {
      jump.skipped.clear();
    } else if (starts_statement) {
      jump.skipped.push_back(at);
    }
    starts_statement = tokens.is_any(at, "; { }") || (tokens[at] == ":" && jump.skipped.empty());
  }
  return {{}, keyword};
}

std::vector<SourceEdit> edits_for_jump(const CodeMap& map, const Jump& jump) {
  const Tokens& tokens = map.tokens();
  std::vector<LocalDeclaration> locals;
  for (const Index start : jump.skipped) {
    LocalDeclaration local = read_local(tokens, start);
    if (local.is_initialised || !locals.empty()) {
      locals.push_back(std::move(local));
    }
  }
  const Token& label = tokens[jump.label];
  if (locals.empty() || map.code.at_line(tokens[locals[0].start].line) != Presence::always ||
      map.code.at_line(label.line) != Presence::always) {
    return {};
  }
  const Index close = tokens.find_outside(jump.label, "}");
  const Index open = tokens.partner(close);
  std::set<std::string_view> used_later;
  for (Index at = jump.label; at < close; ++at) {
    used_later.insert(tokens[at].text);
  }
  const auto is_used_later = [&](Index name) { return used_later.contains(tokens[name].text); };
  const std::string_view indent = map.file->indent_of_line(tokens[locals[0].start].line);
  std::vector<SourceEdit> edits;
  std::string at_top;
  const LocalDeclaration* first_in_block = nullptr;
  for (const LocalDeclaration& local : locals) {
    if (std::ranges::any_of(local.names, is_used_later)) {
      const std::optional<MovedDeclaration> moved = moved_to_top(map, open, local);
      if (!moved) {
        return {};
      }
      at_top += fmt::format("\n{}{}", indent, moved->text);
      edits.insert(edits.end(), moved->edits.begin(), moved->edits.end());
    } else if (local.is_initialised && first_in_block == nullptr) {
      first_in_block = &local;
    }
  }
  if (!at_top.empty()) {
    edits.push_back(map.insert_after(open, at_top));
  }
  if (first_in_block != nullptr) {
    edits.push_back(brace_before(*map.file, tokens[first_in_block->start], "{", indent));
    edits.push_back(brace_before(*map.file, label, "}", indent));
  }
  return edits;
}

}  // namespace cuweld
