#include "diagnose/log.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "cuda/tools.hpp"
#include "diagnose/log_lines.hpp"
#include "diagnose/log_symbols.hpp"
#include "support/encoding.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

using Kind = Message::Kind;

std::string with_plain_quotes(std::string_view line) {
  static const Pattern quotes("«(?: |\xC2\xA0)?|(?: |\xC2\xA0)?»|‘|’|“|”|„|`|「|」|ΓÇ[ÿÖ]|â€[˜™]");
  return replace_all(replace_all(quotes.replace(as_utf8(line), "'"), "\xC2\xA0", " "), "：", ": ");
}

/// Whether a line that names no place in a source is worth keeping at all.
bool may_tell_of_trouble(std::string_view line) {
  static const Pattern words(R"((?ix)
      error | fatal | fail | fault\b | cannot | could\ ?n | not\ found | no\ such | did\ you\ mean
    | unsupported | insufficient | invalid | mismatch | \*\*\*
    | no\ cuda | no\ kernel | no\ cmake | stub\ lib
      # From linkers.
    | undefined | unresolved | multiple\ def | duplicate\ sym | LNK\d | :\(\. | ld[.\w]*:\  | -fPI
      # The exit status that Windows gives for a missing DLL.
    | 0xC0000135 | 1073741515
    | erreur | fehler | introuvable | gefunden | 错误 | エラー | ошибка
  )");
  return static_cast<bool>(words.find(line));
}

bool has_words_of_an_error(std::string_view line) {
  static const Pattern words(R"((?ix)
      \berror\b | \bfatal\b | FAILED | \bfail(?:ed|ure)\b | \*\*\* | Segmentation
    | not\ found | cannot | No\ such | insufficient | unsupported
    | no\ kernel | no\ cuda | invalid\ dev | stub\ lib | cudaError[A-Z] | CUDA_ERROR
    | LNK\d | 0xC0000135 | 1073741515
      # A linker's line that ends with a colon only leads up to the error.
    | ld[.\w]*:\ (?! .* :$ )
    | erreur | fehler | 错误 | エラー | ошибка
  )");
  return static_cast<bool>(words.find(line));
}

/// Whether those words are only in a report of progress, a warning, or a file's name.
bool only_looks_like_an_error(std::string_view line) {
  static const Pattern harmless(R"((?ix)
      ^ \s* (?: -- | \#\$ | \[ | \d+/\d+\ Test.*Passed | Building | Compiling | Scanning )
    | warning | warnung | attention | 警告 | ^Remark
      # IntelliSense's remarks, such as E0029.
    | \bE0\d{3}\b
    | \b0\ (?: error | failed | tests\ failed ) | \bno\ errors?\b | errors?:\ 0 | failed:\ 0
    | ^ (?: In\ file\ included | \s+from ) \  | :\ In\ (?: function | member | inst )
    | \. (?: o | c | cpp | cu | h | hpp ) $
  )");
  static const Pattern serious(
      R"((?i)\berror:|cudaError[A-Z]|CUDA driver|no kernel image|-fPIC|relocation)");
  return harmless.find(line) && !serious.find(line);
}

/// `text` is what follows a compiler's "file:line:".
bool is_warning_or_note(std::string_view text) {
  static const Pattern label(R"((?ix)
      ^ (?: \S+\ )? (?:
          warn | note | remark | message | info | required | recursively | in\  | from | within
        | attention | avert | avis | advert | avvis | nota | anmerk | hinweis | ostrze
        | 警告 | 附注 | 备注 | 備考 | предупр | замеч )
      # The numbers of Visual Studio's warnings and of IntelliSense's remarks.
    | \bC4\d{3}\b | \bE\d{4}\b
    | ^$
  )");
  return static_cast<bool>(label.find(text));
}

/// Its groups are the file, GCC's line and column, nvcc's or cl's line, and the rest.
Match find_place(std::string_view line) {
  static const Pattern place(R"((?x) ^ \s*+
    # The file, which may have a drive and brackets, as C:\Program Files (x86)\a.h does.
    ( (?: [A-Za-z]: )? [^:(\t]++ (?: \( (?! \d ) [^:(]++ )*+ )
    # Either :12:5 or (12,5).
    (?: : (\d++) (:\d++)?+ | \( (\d++) (?: , \s? \d++ )? \) )
    [ ]? : \s*+ (.*)
  )");
  return place.find(line);
}

class LogReader {
 public:
  void read(std::string_view line) {
    static const Pattern cuda(R"((?i)cuda|nvcc|\.cu\b)");
    log_.mentions_cuda = log_.mentions_cuda || cuda.find(line);
    log_.is_from_emulator = log_.is_from_emulator || contains(line, "cuweld/emulator");
    if (continues_last(line)) {
      return;
    }
    if (const Match place = find_place(line);
        place && !contains(place.view(1), " at ") && !place.view(5).starts_with("undefined")) {
      read_located(line, place);
    } else if (is_command(line)) {
      constexpr std::size_t most_commands = 8;
      if (!has_error_) {
        if (log_.commands.size() == most_commands) {
          log_.commands.erase(log_.commands.begin());
        }
        log_.commands.emplace_back(line);
      }
    } else if (may_tell_of_trouble(line)) {
      read_unlocated(line);
    }
  }

  Log finish(LogLines& lines) {
    lines.finish();
    if (lines.is_binary()) {
      log_.caveat = "this is binary data, not a log; give explain what the build printed";
    } else if (lines.has_cut_a_line()) {
      log_.caveat = fmt::format("only the first {} KiB of each line were read, and some are longer",
                                LogLines::longest_line / 1024);
    }
    return std::move(log_);
  }

 private:
  static bool is_command(std::string_view line) {
    static const Pattern program(
        R"(^(?:\+ |\$ |: && |\[\d+/\d+\] |cd \S+ && |\s)*+(\S++) (?!fatal|error|warning|:).* -)");
    const Match match = program.find(line);
    return match && tool_named(match.view(1)) != Tool::none;
  }

  /// Source excerpts, and the indented paragraphs of CMake's errors.
  bool continues_last(std::string_view line) {
    static const Pattern numbered(R"(^ *\d* \| ?(.*))");
    constexpr std::size_t longest_block = 8192;
    if (in_cmake_error_ && (line.empty() || line.starts_with("  "))) {
      // The steps that nvcc -v lists name headers and libraries that are not at fault.
      in_nvcc_step_ = line.starts_with("  #$ ") || (in_nvcc_step_ && !trim(line).empty());
      std::string& text = log_.messages.back().text;
      if (text.size() < longest_block && !line.empty() && !in_nvcc_step_ &&
          !trim(line).starts_with("#$ ")) {
        text += " " + with_plain_quotes(trim(line));
      }
      return true;
    }
    in_cmake_error_ = in_nvcc_step_ = false;
    const bool wants_excerpt = std::exchange(wants_excerpt_, false);
    const Match excerpt = numbered.find(line);
    if (wants_excerpt &&
        (excerpt || (line.starts_with("  ") && !matches(line, R"([:(]\d+[:,)]|^[\s~^]*$)")))) {
      log_.messages.back().excerpt = excerpt ? excerpt.view(1) : line;
      return true;
    }
    return static_cast<bool>(excerpt);
  }

  void read_located(std::string_view line, const Match& place) {
    static const Pattern labelled(R"(^[^:'"]{1,40}(?::|：)|not found)");
    const std::string_view rest = place.view(5);
    if (is_in_system_file_ && contains(rest, "in expansion of macro")) {
      move_to_macro_use(place);
      return;
    }
    is_in_system_file_ = false;
    if (is_warning_or_note(rest)) {
      // In C this is only a warning, and yet the reason for a later error.
      if (contains(rest, "implicit-function-declaration") && contains(rest, "cuda")) {
        add({with_plain_quotes(line), Kind::hint, place[1],
             static_cast<unsigned>(leading_number(place[2])), true});
      }
      return;
    }
    Message message{with_plain_quotes(line), Kind::error, place[1],
                    static_cast<unsigned>(leading_number(place[2] + place[4]))};
    message.is_from_host_compiler = !place.view(2).empty() || matches(rest, R"(\bC\d{4}\b)");
    read_symbol(message);
    if (message.kind != Kind::error || labelled.find(rest)) {
      wants_excerpt_ = add(std::move(message));
      is_in_system_file_ = wants_excerpt_ && is_system_file(place.view(1));
    }
  }

  /// GCC puts an error where a macro is defined, which is no help if that is not the user's file.
  void move_to_macro_use(const Match& place) {
    if (!is_system_file(place.view(1))) {
      log_.messages.back().file = place[1];
      log_.messages.back().line = static_cast<unsigned>(leading_number(place[2]));
      wants_excerpt_ = true;
      is_in_system_file_ = false;
    }
  }

  void read_unlocated(std::string_view line) {
    Message message{with_plain_quotes(line)};
    read_symbol(message);
    // A row that was copied from Visual Studio's Error List.
    if (const Match row = search(line, R"(\b(C\d{4})\t.*\t([^\t]+\.\w+)\t(\d+))")) {
      message.file = row[2];
      message.line = leading_number(row[3]);
      message.is_from_host_compiler = true;
    } else if (const Match cmake = search(line, R"(^CMake Error (?:at|in) (.*?):(\d*))")) {
      message.file = cmake[1];
      message.line = leading_number(cmake[2]);
    }
    if (message.kind == Kind::error &&
        (!has_words_of_an_error(line) || only_looks_like_an_error(line))) {
      message.kind = Kind::hint;
    }
    in_cmake_error_ = add(std::move(message)) && line.starts_with("CMake Error");
  }

  bool add(Message message) {
    constexpr std::size_t most_of_a_kind = 1000;
    constexpr std::size_t longest = 4096;
    message.text.resize(std::min(message.text.size(), longest));
    std::size_t& count = counts_.at(static_cast<std::size_t>(message.kind));
    // Past the limit there is still room for what speaks of CUDA.
    const bool has_room =
        count < most_of_a_kind ||
        (count < 2 * most_of_a_kind && matches(message.text, "(?i)cuda|nvcc|kernel image"));
    if (!has_room || (!message.text.starts_with("CMake Error") &&
                      !seen_
                           .insert(std::hash<std::string>()(
                               message.symbol.empty() ? message.text : message.symbol))
                           .second)) {
      return false;
    }
    ++count;
    is_in_system_file_ = false;
    has_error_ = has_error_ || (message.kind != Kind::hint && !message.text.starts_with("FAILED"));
    log_.is_from_visual_studio =
        log_.is_from_visual_studio || matches(message.text, R"(\b(?:C|LNK|MSB)\d{4}\b)");
    log_.messages.push_back(std::move(message));
    return true;
  }

  Log log_;
  std::set<std::size_t> seen_;
  std::array<std::size_t, 4> counts_{};
  bool has_error_ = false;
  bool in_cmake_error_ = false;
  bool in_nvcc_step_ = false;
  bool wants_excerpt_ = false;
  /// Of the last message, while its notes go on.
  bool is_in_system_file_ = false;
};

}  // namespace

const Message* Log::first_error() const {
  const Message* summary = nullptr;
  for (const Message& message : messages) {
    if (message.kind != Kind::hint &&
        !matches(message.text,
                 R"(^FAILED|\*\*\*|^ninja: |^collect2|MSB3721|LNK1120|ld[.\w]*: .*:$)")) {
      return &message;
    }
    if (summary == nullptr && message.kind != Kind::hint) {
      summary = &message;
    }
  }
  return summary;
}

bool is_system_file(std::string_view path) {
  return matches(path, R"(^/usr/(?!src/)|/targets/|NVIDIA GPU Computing|/nvidia/cu\d+/)");
}

Log read_log(std::FILE* stream) {
  LogReader reader;
  LogLines lines([&](std::string_view line) { reader.read(line); });
  std::string piece(std::size_t{1} << 20, '\0');
  while (const std::size_t size = std::fread(piece.data(), 1, piece.size(), stream)) {
    lines.add(std::string_view(piece).substr(0, size));
  }
  return reader.finish(lines);
}

Log read_log(std::string_view bytes) {
  LogReader reader;
  LogLines lines([&](std::string_view line) { reader.read(line); });
  lines.add(bytes);
  return reader.finish(lines);
}

}  // namespace cuweld
