// Fortran that calls C.

#include <algorithm>

#include "diagnose/analyses/fortran_arguments.hpp"
#include "diagnose/analyses/fortran_bindings.hpp"
#include "diagnose/analyses/fortran_linking.hpp"
#include "diagnose/analyses/linkage.hpp"
#include "diagnose/analysis.hpp"

namespace cuweld {
namespace {

/// A host function of C, C++ or CUDA, by its name in lower case without final underscores.
std::multimap<std::string, Definition> callable_functions(const Project& project) {
  std::multimap<std::string, Definition> functions;
  for (const SourceFile& file : project.files()) {
    for (const Function& function : file.outline.functions) {
      if (function.has_body && function.is_host && !function.is_local && function.owner.empty() &&
          (file.kind == FileKind::cuda || !file.outline.cuda_words.empty())) {
        functions.emplace(
            to_lower(function.text.substr(0, function.text.find_last_not_of('_') + 1)),
            Definition{&file, &function});
      }
    }
  }
  return functions;
}

std::string without_decoration(const std::string& symbol) {
  return to_lower(symbol.substr(0, symbol.find_last_not_of('_') + 1));
}

/// A name that a Fortran file asks the linker for.
struct WantedSymbol {
  std::string name;
  unsigned line;
  Doubt doubt;
};

std::vector<WantedSymbol> wanted_symbols(const SourceFile& file, const std::set<std::string>& known,
                                         const Verdict& adds_underscore) {
  std::vector<WantedSymbol> wanted;
  for (const FortranName& call : file.fortran.calls) {
    if (adds_underscore && !known.contains(call.name)) {
      wanted.push_back({call.name + "_", call.line, adds_underscore.doubt});
    }
  }
  for (const FortranProcedure& procedure : file.fortran.procedures) {
    if (!procedure.is_declaration) {
      continue;
    }
    const bool is_called = std::ranges::find(file.fortran.calls, procedure.name,
                                             &FortranName::name) != file.fortran.calls.end();
    if (procedure.c_name) {
      if (!procedure.c_name->empty()) {
        wanted.push_back({*procedure.c_name, procedure.line, ""});
      }
    } else if (adds_underscore && !is_called && !known.contains(procedure.name)) {
      wanted.push_back({procedure.name + "_", procedure.line, adds_underscore.doubt});
    }
  }
  return wanted;
}

/// The names that a macro spells for Fortran, as in `void FC_FUNC(step, STEP)(int* n)`.
std::set<std::string> names_spelled_by_macros(const Project& project) {
  std::set<std::string> names;
  for (const SourceFile& file : project.files()) {
    for (const Function& function : file.outline.functions) {
      if (looks_like_macro(function.text) && !function.parameters.empty()) {
        names.insert(without_decoration(function.parameters[0].type));
      }
    }
  }
  return names;
}

/// The interface alone would not link while C++ decorates the function's name.
std::string fix_for_name(const Project& project, const Definition& definition) {
  std::string fix = "declare it in Fortran with this interface\n";
  if (linkage_in(project, *definition.file, definition.function->text) == Linkage::cxx) {
    fix = fmt::format("mark it extern \"C\" in {}, and {}", definition.file->path, fix);
  }
  return fix + interface_for(*definition.function);
}

void check_names(const Project& project, Findings& findings) {
  if (!has_fortran(project)) {
    return;
  }
  const std::set<std::string> known = fortran_names(project);
  std::multimap<std::string, Definition> functions = callable_functions(project);
  for (const std::string& name : names_spelled_by_macros(project)) {
    functions.erase(name);
  }
  const RareFlag other_names(project, changes_fortran_symbols);
  for (const SourceFile& file : project.files()) {
    if (file.kind != FileKind::fortran) {
      continue;
    }
    for (const WantedSymbol& symbol :
         wanted_symbols(file, known, other_names.is_absent_for(file))) {
      const auto [first, last] = functions.equal_range(without_decoration(symbol.name));
      if (first == last || project.declares(symbol.name) ||
          project.has_name(first->second.function->text) ||
          matches(file.text(), R"((?i)[!c]d(ec|ir)\$ *attributes)")) {
        continue;
      }
      const auto& [home, function] = first->second;
      findings.push_back(
          unless(symbol.doubt, {{&file, symbol.line},
                                fmt::format("{} asks the linker for {}, but {} defines {}",
                                            file.path, symbol.name, home->path, function->text),
                                fix_for_name(project, first->second),
                                true,
                                symbol.name}));
    }
  }
}

std::optional<Finding> explain_name(const Evidence& evidence) {
  const std::string& symbol = evidence.message.symbol;
  Findings found;
  check_names(evidence.project, found);
  if (const auto same = std::ranges::find_if(found,
                                             [&](const Finding& one) {
                                               return without_decoration(one.subject) ==
                                                      without_decoration(symbol);
                                             });
      same != found.end()) {
    return *same;
  }
  // Intel's compiler on Windows asks for capitals.
  const std::multimap<std::string, Definition> functions =
      symbol == to_upper(symbol) ? callable_functions(evidence.project)
                                 : std::multimap<std::string, Definition>();
  if (const auto meant = functions.find(without_decoration(symbol));
      meant != functions.end() && meant->second.function->text != symbol) {
    const auto& [home, function] = meant->second;
    return Finding{{home, function->line},
                   fmt::format("Fortran asks the linker for {}, but {} defines {}", symbol,
                               home->path, function->text),
                   fix_for_name(evidence.project, meant->second)};
  }
  const bool is_from_fortran = matches(evidence.message.text, R"(MAIN__|\.[fF](90|95|03|08)?:)");
  const bool is_cuda_itself = matches(symbol, "^(cuda|cublas|cufft)[a-z0-9_]+_$");
  if (is_cuda_itself || (evidence.may_presume() && is_from_fortran &&
                         (symbol.ends_with('_') || symbol == to_upper(symbol)))) {
    return about(symbol, {evidence.project.nearest_to(
                             search(evidence.message.text, R"([\w.-]+\.[fF]\w*(?=:))").view(0))});
  }
  return std::nullopt;
}

}  // namespace

std::vector<Analysis> fortran_analyses() {
  return {
      {.id = "fortran-name-mismatch", .confirm = explain_name, .check = check_names},
      {.id = "fortran-interface-mismatch", .check = check_fortran_arguments},
      {.id = "fortran-binding-not-built", .recognise = explain_unbuilt_binding},
  };
}

}  // namespace cuweld
