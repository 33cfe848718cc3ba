#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "source/tokens.hpp"
#include "support/edits.hpp"

namespace cuweld::driver {

enum class Origin {
  /// The user's own files, and the libraries that are none of those below.
  user,
  /// The headers of the C and C++ libraries, and the emulator's.
  toolchain,
  cccl,
};

/// The host compiler's -E output, and the changes being made to it. A change that adds lines ends
/// with a line marker, so that errors go on pointing at the user's own lines.
class Preprocessed {
 public:
  explicit Preprocessed(std::string_view text);

  std::string_view text() const { return text_; }
  const Tokens& tokens() const { return tokens_; }
  const std::vector<Token>& directives() const { return directives_; }
  Edits& edits() { return edits_; }
  /// The text with all its changes. None may follow.
  std::string finish();

  void replace(Index at, std::string text) { edits_.replace(tokens_[at].text, std::move(text)); }
  void insert_before(Index at, std::string text) {
    edits_.insert_before(tokens_[at].text, std::move(text));
  }
  void insert_after(Index at, std::string text) {
    edits_.insert_after(tokens_[at].text, std::move(text));
  }
  /// Of two that end together, the one that is given first is the outer.
  void enclose(Span span, std::string before, const std::string& after);
  /// Leaves spaces, which keeps the columns of later errors right.
  void blank(Span span);

  /// Like blank, and quicker for a long span. Only line ends and line markers stay.
  void remove(Span span);

  /// Whether a pragma for the host compiler comes just before the token, and so must stay there.
  bool follows_host_pragma(Index at) const;
  /// Whose file a token came from.
  Origin origin_of(Index at) const;
  bool includes_cccl() const { return includes_cccl_; }
  bool is_from_clang() const { return is_from_clang_; }
  /// A directive after which the next line counts as the token's.
  std::string line_marker(Index at) const;
  /// "file:line" of a token.
  std::string place(Index at) const;
  std::set<std::string> included_files() const;

 private:
  /// # LINE "FILE" FLAGS
  struct LineMarker {
    /// Its own line in the preprocessed text.
    std::uint32_t at;
    unsigned long line;
    std::string_view file;
    Origin origin;
    bool is_system_header;
  };
  const LineMarker* marker_before(Index at) const;
  std::vector<Token> pragmas_between(Index before, Index after) const;

  std::string_view text_;
  std::vector<LineMarker> markers_;
  bool includes_cccl_ = false;
  bool is_from_clang_ = false;
  std::vector<Token> directives_;
  Tokens tokens_;
  Edits edits_;
  /// By the token that they follow.
  std::map<Index, std::string> closings_;
};

}  // namespace cuweld::driver
