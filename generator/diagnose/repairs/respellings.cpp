#include "diagnose/repairs/respellings.hpp"

#include <algorithm>

#include "diagnose/repairs/dialect_finding.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

struct WantedToken {
  std::vector<std::string> choices;
  bool is_optional = false;

  [[nodiscard]] bool fits(const Token& token) const {
    return has_item(choices, token.text) ||
           (token.kind == TokenKind::word && has_item(choices, "NAME"));
  }
};

/// A respelling's row, read outwards from its piece.
struct TokenRow {
  const Respelling* respelling = nullptr;
  std::vector<std::string> pieces;
  std::vector<WantedToken> before;
  std::vector<WantedToken> after;
};

TokenRow read_row(const Respelling& respelling) {
  TokenRow row;
  row.respelling = &respelling;
  for (const std::string& item : split(respelling.row, ' ')) {
    if (item.size() > 2 && item.starts_with('[')) {
      row.pieces = split(item.substr(1, item.size() - 2), '|');
      continue;
    }
    const bool is_optional = item.ends_with('?');
    std::vector<WantedToken>& side = row.pieces.empty() ? row.before : row.after;
    side.push_back({split(item.substr(0, item.size() - (is_optional ? 1 : 0)), '|'), is_optional});
  }
  std::ranges::reverse(row.before);
  return row;
}

/// `step` is -1 for the tokens before the piece, and 1 for those after it.
bool has_neighbours(const Tokens& tokens, Index piece, Index step,
                    const std::vector<WantedToken>& wanted) {
  Index at = piece + step;
  for (const WantedToken& one : wanted) {
    if (one.fits(tokens[at])) {
      at += step;
    } else if (!one.is_optional) {
      return false;
    }
  }
  return true;
}

/// A piece that is removed takes the spaces after it along.
std::string_view text_to_respell(const Tokens& tokens, Index at, bool is_removed) {
  const std::string_view piece = tokens[at].text;
  if (!is_removed || tokens[at + 1].line != tokens[at].line) {
    return piece;
  }
  const std::string_view wider(piece.data(), tokens[at + 1].text.data());
  return trim(wider) == piece ? wider : piece;
}

void check_row(const TreeMap& tree, const CodeMap& map, const TokenRow& row,
               const std::string& piece, Findings& findings) {
  const Respelling& one = *row.respelling;
  map.for_each_run([&](const Tokens& tokens) {
    for (Index at = 0; at < tokens.size(); ++at) {
      if (tokens[at] == piece && has_neighbours(tokens, at, -1, row.before) &&
          has_neighbours(tokens, at, 1, row.after) &&
          (one.applies == nullptr || one.applies(tree, map))) {
        report_dialect(map, tokens[at].line, std::string(one.subject),
                       std::string(one.standard_form),
                       {{map.file, text_to_respell(tokens, at, one.replacement.empty()),
                         replace_all(one.replacement, "{}", piece)}},
                       findings);
      }
    }
  });
}

}  // namespace

void check_respellings(const TreeMap& tree, std::span<const Respelling> respellings,
                       Findings& findings) {
  for (const Respelling& respelling : respellings) {
    const TokenRow row = read_row(respelling);
    for (const CodeMap* const map : tree.files()) {
      for (const std::string& piece : row.pieces) {
        if (map->mentions(piece)) {
          check_row(tree, *map, row, piece, findings);
        }
      }
    }
  }
}

}  // namespace cuweld
