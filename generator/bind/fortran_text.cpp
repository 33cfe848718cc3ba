#include "bind/fortran_text.hpp"

#include <fmt/format.h>

#include <climits>

#include "source/c_types.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {

std::string FortranNames::claim(const std::string& wanted) {
  constexpr std::size_t longest = 63;
  std::string base = pattern(R"(\W)").replace(wanted, "_");
  base = matches(base, "^[A-Za-z]") ? base : "x" + base;
  std::string name = base.substr(0, longest);
  const auto is_reserved = [](const std::string& word) {
    return number_of_kind(word) != nullptr ||
           matches(word,
                   "^c_(ptr|funptr|loc|funloc|f_pointer|f_procpointer|associated|sizeof|null_(ptr|"
                   "funptr|char)|new_line|(float|double)_complex)$");
  };
  int& number = last_numbers_.try_emplace(to_lower(base), 1).first->second;
  while (is_reserved(to_lower(name)) || !taken_.insert(to_lower(name)).second) {
    const std::string suffix = fmt::format("_{}", ++number);
    name = base.substr(0, longest - suffix.size()) + suffix;
  }
  return name;
}

bool is_intrinsic(const std::string& name, bool is_function) {
  constexpr std::string_view functions =
      "abs achar acos acosh adjustl adjustr aimag aint all allocated alog alog10 amax0 amax1 amin0 "
      "amin1 amod anint any asin asinh associated atan atan2 atanh bit_size btest cabs ceiling "
      "char cmplx conjg cos cosh count "
      "csqrt cshift dabs dble dcos dexp digits dim dlog dot_product dprod dsin dsqrt eoshift "
      "epsilon erf erfc exp exponent findloc float floor fraction gamma huge hypot iabs iachar "
      "iall iand iany ibclr ibits ibset ichar "
      "idim ieor ifix index int ior iparity ishft ishftc isign kind lbound leadz len len_trim log "
      "log10 log_gamma logical matmul max max0 max1 maxexponent maxloc maxval merge min min0 min1 "
      "minexponent minloc minval mod modulo "
      "nearest new_line nint norm2 not null pack parity popcnt poppar precision present product "
      "radix range real repeat reshape scale scan shape shiftl shiftr sign sin sinh size sngl "
      "spacing spread sqrt sum tan tanh tiny "
      "trailz transfer transpose trim ubound unpack verify";
  constexpr std::string_view subroutines =
      "cpu_time date_and_time execute_command_line get_command get_environment_variable move_alloc "
      "mvbits random_number random_seed system_clock";
  return is_listed(to_lower(name), is_function ? functions : subroutines);
}

std::string derived_type_in(const std::string& declaration) {
  return search(declaration, R"(^type\((?!c_(?:fun)?ptr\))(\w+)\))")[1];
}

std::string wrapped(std::size_t indent, const std::string& statement) {
  constexpr std::size_t width = 98;
  std::string text;
  std::string line(indent, ' ');
  bool is_empty = true;
  for (const Match& piece :
       pattern(R"((?:"[^"]*"|[^\s"])+?(?: |\((?=\w{12})|$))").find_all(statement)) {
    if (!is_empty && line.size() + piece.view(0).size() > width) {
      text += line + (line.ends_with(' ') ? "&\n" : " &\n");
      line.assign(indent + 4, ' ');
    }
    line += piece.view(0);
    is_empty = false;
  }
  return text + line + "\n";
}

std::string integer_literal(long long value, const std::string& type, long long bytes) {
  const int spare = 64 - 8 * static_cast<int>(bytes);
  value = static_cast<long long>(static_cast<unsigned long long>(value) << spare) >> spare;
  const std::string kind = "_" + search(type, R"(\((\w+)\))")[1];
  // The lowest value of a kind has no literal in Fortran.
  const bool is_lowest = value == (LLONG_MIN >> spare);
  return is_lowest ? fmt::format("ibset(0{}, {})", kind, 8 * bytes - 1)
                   : std::to_string(value) + (kind == "_c_int" ? "" : kind);
}

std::string string_literal(const std::string& text) {
  std::vector<std::string> pieces;
  for (const Match& piece : pattern(R"((?s)([ -~]{1,50})|.)").find_all(text)) {
    pieces.push_back(piece.view(1).empty()
                         ? fmt::format("char({})", static_cast<unsigned char>(piece.view(0)[0]))
                         : '"' + replace_all(piece.view(1), "\"", "\"\"") + '"');
  }
  return pieces.empty() ? "\"\"" : fmt::format("{}", fmt::join(pieces, " // "));
}

}  // namespace cuweld
