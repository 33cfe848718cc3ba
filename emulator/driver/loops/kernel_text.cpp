#include "driver/loops/kernel_text.hpp"

#include <algorithm>

namespace cuweld::driver::loops {

KernelText::KernelText(const Tokens& file, Span whole) {
  Pieces pieces;
  for (Index at = whole.first; at < whole.end; ++at) {
    pieces.push_back({file[at], at});
  }
  replace({}, pieces);
}

Index KernelText::origin_of(Index at) const {
  return pieces_[std::clamp<Index>(at, 0, tokens_.size() - 1)].origin;
}

KernelText::Pieces KernelText::pieces_of(Span span) const {
  return {pieces_.begin() + span.first, pieces_.begin() + span.end};
}

KernelText::Pieces KernelText::pieces_for(std::string code, Index origin) {
  const Tokens tokens(new_code_.emplace_back(std::move(code)));
  Pieces pieces;
  for (Index at = 0; at < tokens.size(); ++at) {
    pieces.push_back({tokens[at], origin});
  }
  return pieces;
}

void KernelText::replace(Span span, const Pieces& pieces) {
  const auto gap = pieces_.erase(pieces_.begin() + span.first, pieces_.begin() + span.end);
  pieces_.insert(gap, pieces.begin(), pieces.end());
  std::vector<Token> tokens;
  tokens.reserve(pieces_.size());
  for (const Piece& piece : pieces_) {
    tokens.push_back(piece.token);
  }
  tokens_ = Tokens(std::move(tokens));
}

}  // namespace cuweld::driver::loops
