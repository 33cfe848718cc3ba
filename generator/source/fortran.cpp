#include "source/fortran.hpp"

#include <algorithm>
#include <utility>

#include "source/fortran_statements.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

class FortranReader {
 public:
  FortranOutline read(const std::vector<FortranStatement>& statements) {
    for (const FortranStatement& statement : statements) {
      const std::string text = to_lower(statement.text);
      if (in_module_ && open_.empty()) {
        read_definition(text);
      }
      if (!read_unit(text, statement) && !read_procedure(text, statement) &&
          !read_declaration(text, statement.line)) {
        static const Pattern call(R"((?:^|\))\s*call\s+(\w+)\s*(?:\(|$))");
        if (const Match called = call.find(text)) {
          outline_.calls.push_back({called[1], statement.line});
        }
        outline_.is_program = outline_.is_program ||
                              (open_.empty() && interfaces_ == 0 && !in_module_ && text == "end");
      }
    }
    return std::move(outline_);
  }

 private:
  bool read_unit(const std::string& text, const FortranStatement& statement) {
    static const Pattern unit(
        R"(^(end\s*interface|(?:abstract\s+)?interface|end\s*(?:subroutine|function)|end\s*module|end(?=\s*$)|module(?=\s+\w+\s*$)|program|use|include)\b(?!\s*[=(%])\s*(?:,\s*\w+\s*)?(?:::)?\s*(\w*))");
    // These are linked with whatever uses their parent module, or a common block.
    static const Pattern linked_part(
        R"(^submodule\s*\(\s*(\w+)[^)]*\)\s*(\w+)|^block\s*data\b\s*(\w*))");
    static const Pattern end_of_part(R"(^end\s*(submodule|block\s*data))");
    if (const Match part = linked_part.find(text)) {
      outline_.modules.push_back(part[1].empty() ? "block data:" + part[3]
                                                 : part[1] + ":" + part[2]);
      return in_module_ = true;
    }
    if (end_of_part.find(text)) {
      in_module_ = false;
      return true;
    }
    const Match match = unit.find(text);
    const std::string keyword = match ? without_spaces(match.view(1)) : "";
    if (keyword.ends_with("interface")) {
      interfaces_ = std::max(0, interfaces_ + (keyword.starts_with("end") ? -1 : 1));
      outline_.other_names.push_back(match[2]);
    } else if (keyword == "module" || keyword == "endmodule") {
      in_module_ = keyword == "module";
      if (in_module_) {
        outline_.modules.push_back(match[2]);
      }
    } else if (keyword.starts_with("end")) {
      if (open_.empty()) {
        return std::exchange(in_module_, false);
      }
      outline_.procedures[open_.back()].last_line = statement.line;
      open_.pop_back();
    } else if (keyword == "use") {
      outline_.used_modules.push_back(match[2]);
      for (const Match& renamed : pattern(R"((\w+)\s*=>)").find_all(text)) {
        outline_.other_names.push_back(renamed[1]);
      }
    } else if (keyword == "include") {
      outline_.includes.push_back(search(statement.text, R"(['"](.*)['"])")[1]);
    }
    outline_.is_program = outline_.is_program || keyword == "program";
    return !keyword.empty();
  }

  void read_definition(const std::string& text) {
    static const Pattern definition(
        R"(^(?:type\s*,[^:]*\bbind\s*\(|integer[^:]*\bparameter\b|enumerator\b)[^:]*::\s*(\w+))");
    if (const Match defined = definition.find(text)) {
      outline_.definitions.push_back({defined[1], outline_.modules.back()});
    }
  }

  bool read_procedure(const std::string& text, const FortranStatement& statement) {
    static const Pattern header(
        R"(^((?:[\w*]++\s*+(\((?:[^()]++|(?2))*+\))?\s*+)*?)\b(subroutine|function)\s+(\w+)\s*(?:\(([^)]*)\))?(.*))");
    const Match match =
        contains(text, "subroutine") || contains(text, "function") ? header.find(text) : Match{};
    if (!match) {
      return false;
    }
    FortranProcedure procedure{match[4], statement.line, {}, {}, {}, interfaces_ > 0};
    procedure.is_contained = in_module_ || !open_.empty();
    if (matches(match.view(6), R"(\bbind\s*\()")) {
      const Match named =
          search(statement.text, R"((?i)\bname\s*=\s*(?:['"]\s*(\w*)\s*['"]\s*\))?)");
      // A name that is an expression cannot be known here.
      procedure.c_name = named ? named[1] : procedure.name;
    }
    for (const Match& name : pattern(R"(\w+)").find_all(match.view(5))) {
      procedure.arguments.push_back({name[0]});
    }
    if (match.view(3) == "function") {
      const Match result = search(match.view(6), R"(\bresult\s*\(\s*(\w+))");
      procedure.result = {
          result ? result[1] : procedure.name,
          without_spaces(pattern(R"(\b(?:pure|impure|elemental|recursive|module)\b)")
                             .replace(match.view(1), "")),
          statement.line};
    }
    open_.push_back(outline_.procedures.size());
    outline_.procedures.push_back(std::move(procedure));
    return true;
  }

  bool read_declaration(const std::string& text, unsigned line) {
    static const Pattern declaration(
        R"(^((?:integer|real|double\s*precision|complex|logical|character|(?:type|class|procedure)(?=\s*\()|value|external|dimension)\b(?!\s*=)\s*(?:\*\s*\d+|(\((?:[^()]++|(?2))*+\)))?)(?:(.*?)::)?(.*))");
    static const Pattern entity(R"((\w+)\s*(\((?:[^()]++|(?2))*+\))?[^,]*)");
    const Match match = declaration.find(text);
    if (!match) {
      return false;
    }
    const std::string attributes = match[1] + "," + match[3];
    for (const Match& name : entity.find_all(match.view(4))) {
      if (matches(attributes, R"(\bexternal\b)")) {
        outline_.procedures.push_back({name[1], line, {}, {}, {}, true});
      } else if (attributes.starts_with("procedure")) {
        outline_.other_names.push_back(name[1]);
      }
      if (FortranArgument* const argument = find_argument(name[1])) {
        if (!matches(match.view(1), "^(value|external|dimension)")) {
          argument->type = without_spaces(match.view(1));
          argument->line = line;
        }
        argument->is_value = argument->is_value || matches(attributes, R"(\bvalue\b)");
        argument->is_array =
            argument->is_array || !name.view(2).empty() || contains(attributes, "dimension");
        argument->is_special =
            argument->is_special ||
            matches(attributes + name[2],
                    R"(\b(pointer|allocatable|device|external|procedure|class)\b|:\s*[,)]|\.\.)");
      }
    }
    return true;
  }

  FortranArgument* find_argument(const std::string& name) {
    if (open_.empty()) {
      return nullptr;
    }
    FortranProcedure& procedure = outline_.procedures[open_.back()];
    const auto found = std::ranges::find(procedure.arguments, name, &FortranArgument::name);
    if (found != procedure.arguments.end()) {
      return &*found;
    }
    return procedure.result && procedure.result->name == name ? &*procedure.result : nullptr;
  }

  FortranOutline outline_;
  std::vector<std::size_t> open_;
  int interfaces_ = 0;
  bool in_module_ = false;
};

}  // namespace

bool has_fixed_form(std::string_view path) { return matches(path, R"((?i)\.(f|for|f77)$)"); }

FortranOutline read_fortran(std::string_view text, bool is_fixed_form) {
  return FortranReader().read(read_fortran_statements(text, is_fixed_form));
}

}  // namespace cuweld
