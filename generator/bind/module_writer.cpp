#include "bind/module_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "bind/own_declarations.hpp"
#include "bind/types.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

constexpr std::string_view text_helper = R"(
contains

  ! The text that a returned `char*` points to.
  function NAME(address) result(text)
    type(c_ptr), intent(in) :: address
    character(:), allocatable :: text
    character(kind=c_char), pointer :: letters(:)
    integer :: length

    length = 0
    if (c_associated(address)) then
      call c_f_pointer(address, letters, [2**30])
      do while (letters(length + 1) /= c_null_char)
        length = length + 1
      end do
    end if
    allocate (character(length) :: text)
    do while (length > 0)
      text(length:length) = letters(length)
      length = length - 1
    end do
  end function
)";

bool has_literal(double number, CXType type) {
  return number == 0 || (type.kind == CXType_Float ? std::isnormal(static_cast<float>(number))
                                                   : std::isnormal(number));
}

class ModuleWriter {
 public:
  ModuleWriter(std::string header, std::vector<std::string> flags, std::string foreign_folder)
      : header_(std::move(header)),
        flags_(std::move(flags)),
        foreign_folder_(std::move(foreign_folder)),
        parsed_(header_, flags_) {}

  Binding write(const std::string& wanted_module) {
    collect();
    for (const CXCursor function : functions_) {
      claim_procedure(name_of(function), function);
    }
    binding_.module = names_.claim(wanted_module);
    if (binding_.module != wanted_module) {
      binding_.notes.push_back(fmt::format(
          "the module is called {}, since a function has its name or Fortran cannot spell it",
          binding_.module));
    }
    std::ranges::for_each(
        others_, [&](CXCursor cursor) { attempt(cursor, [&] { bind_declaration(cursor); }); });
    for (const CXCursor function : functions_) {
      attempt(function, [&] { bind_function(function, procedure_names_[name_of(function)]); });
    }
    bind_macros();
    return finish();
  }

 private:
  void collect() {
    for (const CXCursor cursor : parsed_.declarations()) {
      if (cursor.kind == CXCursor_TypedefDecl) {
        types_.suggest_name(CUWELD_CLANG(getTypedefDeclUnderlyingType)(cursor), name_of(cursor));
      }
    }
    std::set<std::string> seen;
    for (const CXCursor cursor : own_declarations(parsed_, header_, foreign_folder_)) {
      if (cursor.kind == CXCursor_MacroDefinition) {
        macros_.push_back(cursor);
      } else if (cursor.kind != CXCursor_FunctionDecl) {
        others_.push_back(cursor);
      } else if (seen.insert(name_of(cursor)).second) {
        functions_.push_back(cursor);
      }
    }
  }

  template <typename Bind>
  void attempt(CXCursor cursor, Bind bind) {
    try {
      bind();
    } catch (const Unbindable& failure) {
      const std::string note = fmt::format("not bound: {}: {}", name_of(cursor), failure.reason);
      if (!name_of(cursor).empty() && refusals_.insert(note).second) {
        binding_.notes.push_back(note);
      }
    }
  }

  std::string claim(const std::string& name, const std::string& suffix = {}) {
    std::string claimed = names_.claim(name + suffix);
    if (claimed != name) {
      binding_.notes.push_back(fmt::format("renamed: {} is {}", name, claimed));
    }
    return claimed;
  }

  std::string claim_procedure(const std::string& name, CXCursor function) {
    const bool is_function =
        canonical(CUWELD_CLANG(getCursorResultType)(function)).kind != CXType_Void;
    return procedure_names_[name] = claim(name, is_intrinsic(name, is_function) ? "_c" : "");
  }

  void add_constant(const std::string& name, const std::string& type, const std::string& value) {
    if (constant_names_.insert(name).second) {
      constants_ += wrapped(2, fmt::format("{}, parameter :: {} = {}", type, claim(name), value));
    }
  }

  void bind_declaration(CXCursor cursor) {
    const CXType type = CUWELD_CLANG(getCursorType)(cursor);
    if (cursor.kind == CXCursor_EnumDecl) {
      for (const CXCursor value : children_of(cursor)) {
        if (value.kind == CXCursor_EnumConstantDecl) {
          add_constant(
              name_of(value), types_.value_type(type),
              integer_literal(CUWELD_CLANG(getEnumConstantDeclValue)(value),
                              types_.value_type(type), CUWELD_CLANG(Type_getSizeOf)(type)));
        }
      }
    } else if (cursor.kind == CXCursor_TypedefDecl) {
      bind_typedef(cursor, canonical(type));
    } else if (cursor.kind == CXCursor_VarDecl) {
      throw Unbindable{"it is a variable"};
    } else if ((cursor.kind == CXCursor_StructDecl || cursor.kind == CXCursor_UnionDecl) &&
               CUWELD_CLANG(isCursorDefinition)(cursor) != 0) {
      std::ranges::for_each(children_of(cursor), [&](CXCursor member) {
        member.kind == CXCursor_EnumDecl ? bind_declaration(member) : void();
      });
      types_.value_type(type);
    }
  }

  void bind_typedef(CXCursor cursor, CXType type) {
    const CXType signature =
        type.kind == CXType_Pointer ? CUWELD_CLANG(getPointeeType)(type) : type;
    if (signature.kind == CXType_FunctionProto) {
      const std::string body = interface_body(cursor, signature, "\x01", "bind(c)");
      callbacks_ += rewrapped(replace_all(body, "\x01", claim(name_of(cursor))));
    } else if (type.kind == CXType_Record && CUWELD_CLANG(Type_getSizeOf)(type) > 0) {
      types_.value_type(type);
    } else if (type.kind != CXType_Pointer && type.kind != CXType_Record &&
               type.kind != CXType_Void) {
      add_constant(name_of(cursor), "integer",
                   search(types_.value_type(CUWELD_CLANG(getCursorType)(cursor)), R"(c_\w+)")[0]);
    }
  }

  static std::string rewrapped(const std::string& body) {
    std::string text = "\n";
    for (const std::string& line : split(body, '\n')) {
      text += line.empty() ? "" : wrapped(line.find_first_not_of(' '), std::string(trim(line)));
    }
    return text;
  }

  std::string interface_body(CXCursor cursor, CXType signature, const std::string& name,
                             const std::string& binding) {
    if (signature.kind == CXType_FunctionProto &&
        CUWELD_CLANG(isFunctionTypeVariadic)(signature) != 0) {
      throw Unbindable{"it takes a varying number of arguments"};
    }
    const CXType result = cursor.kind == CXCursor_FunctionDecl
                              ? CUWELD_CLANG(getCursorResultType)(cursor)
                              : CUWELD_CLANG(getResultType)(signature);
    const std::string result_type =
        canonical(result).kind == CXType_Void ? "" : types_.value_type(result);
    std::vector<CXCursor> parameters = children_of(cursor);
    std::erase_if(parameters, [](CXCursor child) { return child.kind != CXCursor_ParmDecl; });
    const int count = std::max(0, CUWELD_CLANG(getNumArgTypes)(signature));
    const auto written_name = [&](int i) {
      return std::ssize(parameters) >= count ? name_of(parameters[parameters.size() - count + i])
                                             : "";
    };
    std::vector<std::pair<std::string, std::string>> declarations;
    declarations.reserve(count);
    for (int i = 0; i < count; ++i) {
      declarations.push_back(types_.argument(
          std::ssize(parameters) >= count
              ? CUWELD_CLANG(getCursorType)(parameters[parameters.size() - count + i])
              : CUWELD_CLANG(getArgType)(signature, i),
          written_name(i)));
    }

    FortranNames locals;
    locals.claim(name == "\x01" ? name_of(cursor) : name);
    // An argument must not hide a derived type that this interface uses.
    std::set<std::string> used = {derived_type_in(result_type)};
    for (const auto& [declaration, extents] : declarations) {
      used.insert(derived_type_in(declaration));
    }
    used.erase("");
    for (const std::string& type : used) {
      locals.claim(type);
    }
    std::vector<std::string> arguments;
    std::string lines;
    for (int i = 0; i < count; ++i) {
      const std::string written = written_name(i);
      arguments.push_back(locals.claim(written.empty() ? fmt::format("arg{}", i + 1) : written));
      lines += fmt::format("      {} :: {}{}\n", declarations[i].first, arguments.back(),
                           declarations[i].second);
    }
    returns_text_ =
        returns_text_ ||
        matches(text_of(CUWELD_CLANG(getTypeSpelling)(canonical(result))), R"(^(const )?char \*$)");
    const char* const unit = result_type.empty() ? "subroutine" : "function";
    return fmt::format(
        "    {0} {1}({2}) {3}\n      import\n{4}{5}    end {0}\n", unit, name,
        fmt::join(arguments, ", "), binding, lines,
        result_type.empty() ? "" : fmt::format("      {} :: {}\n", result_type, name));
  }

  void bind_function(CXCursor function, const std::string& name) {
    if (CUWELD_CLANG(getCursorLinkage)(function) != CXLinkage_External ||
        CUWELD_CLANG(Cursor_isFunctionInlined)(function) != 0) {
      throw Unbindable{"it is static or inline, so it has no symbol"};
    }
    const std::string symbol = text_of(CUWELD_CLANG(Cursor_getMangling)(function));
    interfaces_ +=
        rewrapped(interface_body(function, canonical(CUWELD_CLANG(getCursorType)(function)), name,
                                 fmt::format("bind(c, name={})", string_literal(symbol))));
    bound_functions_[name_of(function)] = function;
    ++binding_.functions;
  }

  /// The compiler works out each macro's value, in a second parse that assigns it to a variable.
  void bind_macros() {
    std::map<std::string, std::string> aliases;
    std::map<std::string, CXCursor> probed;
    std::string probes;
    for (const CXCursor macro : macros_) {
      const std::vector<std::string> words = parsed_.tokens_of(macro);
      const std::string body = fmt::format("{}", fmt::join(words.begin() + 1, words.end(), " "));
      if (CUWELD_CLANG(Cursor_isMacroFunctionLike)(macro) != 0) {
        binding_.notes.push_back(
            fmt::format("not bound: {}: it is a macro with parameters", words[0]));
        continue;
      }
      if (body.empty() ||
          matches(
              body,
              R"(^[^"]*([{};]|__attribute__|__declspec|_Pragma)|^(extern|static|inline|const)\b)") ||
          std::ranges::count(words, "(") != std::ranges::count(words, ")")) {
        continue;
      }
      aliases[words[0]] = body;
      probed["cuweld_" + words[0]] = macro;
      probes += fmt::format("static const __typeof__(({0})) cuweld_{0} = {0};\n", words[0]);
    }
    for (const auto& [name, body] : aliases) {
      std::string target = body;
      for (int step = 0; step < 8 && aliases.contains(target); ++step) {
        target = aliases[target];
      }
      if (bound_functions_.contains(target) && !procedure_names_.contains(name)) {
        bind_function(bound_functions_[target], claim_procedure(name, bound_functions_[target]));
      }
    }
    const ParsedHeader values(header_, flags_, probes);
    for (const CXCursor cursor : values.declarations()) {
      if (cursor.kind == CXCursor_VarDecl && probed.contains(name_of(cursor)) &&
          CUWELD_CLANG(isInvalidDeclaration)(cursor) == 0) {
        attempt(probed[name_of(cursor)],
                [&] { bind_value(name_of(probed[name_of(cursor)]), cursor); });
      }
    }
  }

  void bind_value(const std::string& name, CXCursor variable) {
    const std::unique_ptr<void, void (*)(void*)> value(CUWELD_CLANG(Cursor_Evaluate)(variable),
                                                       CUWELD_CLANG(EvalResult_dispose));
    const CXEvalResultKind kind =
        value ? CUWELD_CLANG(EvalResult_getKind)(value.get()) : CXEval_UnExposed;
    const CXType type = canonical(CUWELD_CLANG(getCursorType)(variable));
    if (kind == CXEval_Int && type.kind != CXType_Pointer) {
      const long long number = CUWELD_CLANG(EvalResult_getAsLongLong)(value.get());
      const std::string fortran = type.kind == CXType_Bool || type.kind == CXType_Char_S
                                      ? "integer(c_int)"
                                      : types_.value_type(type);
      add_constant(
          name, fortran,
          integer_literal(number, fortran,
                          fortran == "integer(c_int)" ? 4 : CUWELD_CLANG(Type_getSizeOf)(type)));
    } else if (kind == CXEval_Float &&
               has_literal(CUWELD_CLANG(EvalResult_getAsDouble)(value.get()), type)) {
      const double number = CUWELD_CLANG(EvalResult_getAsDouble)(value.get());
      const std::string digits = type.kind == CXType_Float
                                     ? fmt::format("{}", static_cast<float>(number))
                                     : fmt::format("{}", number);
      const std::string real_kind = type.kind == CXType_Float ? "c_float" : "c_double";
      add_constant(name, "real(" + real_kind + ")",
                   digits + (matches(digits, "[.e]") ? "_" : ".0_") + real_kind);
    } else if (const std::string text = plain_string(variable); !text.empty()) {
      add_constant(name, "character(kind=c_char, len=*)",
                   string_literal(text.substr(1, text.size() - 2)));
    } else if (!procedure_names_.contains(name) &&
               (type.kind == CXType_Pointer || kind == CXEval_Float ||
                type.kind == CXType_ConstantArray)) {
      throw Unbindable{"its value has no Fortran literal"};
    }
  }

  /// A string with no escapes in it, in its quotes.
  static std::string plain_string(CXCursor variable) {
    const std::vector<CXCursor> parts = children_of(variable);
    const std::string text = !parts.empty() && parts.back().kind == CXCursor_StringLiteral
                                 ? text_of(CUWELD_CLANG(getCursorSpelling)(parts.back()))
                                 : "";
    return text.starts_with('"') && !contains(text, "\\") ? text : "";
  }

  Binding finish() {
    std::string& text = binding_.text =
        fmt::format("{} from {}. Run it again, rather than editing this file.\n", binding_mark,
                    pattern(R"([^ -~])").replace(fs::path(header_).filename().string(), "?"));
    for (const std::string& note : binding_.notes) {
      for (const Match& piece : pattern(R"(.{1,96}(?=\s|$)|.{1,96})").find_all(note)) {
        text += "! " + piece[0] + "\n";
      }
    }
    text += fmt::format("module {}\n  use, intrinsic :: iso_c_binding\n  implicit none\n{}{}",
                        binding_.module, constants_.empty() ? "" : "\n", constants_);
    for (const DerivedType& type : types_.definitions()) {
      text += "\n" + type.text;
    }
    text += callbacks_.empty() ? "" : "\n  abstract interface" + callbacks_ + "  end interface\n";
    text += interfaces_.empty() ? "" : "\n  interface" + interfaces_ + "  end interface\n";
    text += returns_text_
                ? replace_all(text_helper, "NAME", names_.claim(binding_.module + "_text"))
                : "";
    text += "end module\n";
    return std::move(binding_);
  }

  std::string header_;
  std::vector<std::string> flags_;
  std::string foreign_folder_;
  ParsedHeader parsed_;
  FortranNames names_;
  TypeBinder types_{names_, TypeBinder::Use::shared};
  Binding binding_;
  std::vector<CXCursor> functions_;
  std::vector<CXCursor> macros_;
  std::vector<CXCursor> others_;
  std::map<std::string, std::string> procedure_names_;
  std::map<std::string, CXCursor> bound_functions_;
  std::set<std::string> constant_names_;
  std::set<std::string> refusals_;
  std::string constants_;
  std::string callbacks_;
  std::string interfaces_;
  bool returns_text_ = false;
};

}  // namespace

Binding write_module(const std::string& name, const std::string& header,
                     const std::vector<std::string>& flags, const std::string& foreign_folder) {
  return ModuleWriter(header, flags, foreign_folder).write(name);
}

}  // namespace cuweld
