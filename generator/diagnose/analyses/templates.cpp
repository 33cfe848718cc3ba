// Templates that are defined in a .cu file and used from another.

#include <algorithm>

#include "diagnose/analysis.hpp"
#include "source/c_types.hpp"

namespace cuweld {
namespace {

/// The .cu file's definition of a template that no header defines.
std::optional<Definition> hidden_definition(const Project& project, std::string_view name) {
  std::optional<Definition> found;
  for (const Definition& one : project.functions(name)) {
    if (one.function->has_body && one.function->is_template &&
        !one.function->template_parameters.empty()) {
      if (one.file->kind != FileKind::cuda || one.file->is_included || found) {
        return std::nullopt;
      }
      found = one;
    }
  }
  return found;
}

/// The explicit instantiations of a function, or of its class.
std::vector<const Instantiation*> instantiations_of(const Definition& definition) {
  std::vector<const Instantiation*> found;
  for (const Instantiation& one : definition.file->outline.instantiations) {
    if (one.text == definition.function->text ||
        (one.text == definition.function->owner && matches(one.code, "^template (class|struct)"))) {
      found.push_back(&one);
    }
  }
  return found;
}

Finding add_instantiation(const Definition& definition, const std::string& user,
                          const std::string& wanted, const std::string& line) {
  const std::vector<const Instantiation*> present = instantiations_of(definition);
  const unsigned after =
      present.empty() ? definition.function->last_line : present.back()->last_line;
  return {{definition.file, after},
          fmt::format(
              "{} uses {}, but {} {}", user, wanted, definition.file->path,
              present.empty() ? "compiles it for no type" : "does not compile it for that type"),
          fmt::format("add this line after line {}\n{};", after, line),
          true,
          std::string(definition.function->text)};
}

/// The number type that a name was last declared with before `at`, be it a pointer or a vector.
std::string declared_type(const Tokens& tokens, Index at, std::string_view name) {
  constexpr Index furthest = 2000;
  for (Index before = at - 1; before > std::max<Index>(0, at - furthest); --before) {
    if (tokens[before] == name && tokens.is_any(before + 1, "= ; , ) [ ( {")) {
      Index end = before;
      while (tokens.is_any(end - 1, "* & > const")) {
        --end;
      }
      Index first = end;
      while (tokens.is_any(first - 1, "unsigned signed long short int char float double") ||
             (first == end && tokens[first - 1].text.ends_with("_t"))) {
        --first;
      }
      if (first < end) {
        return read_c_type(tokens.text({first, end})).base;
      }
    }
  }
  return {};
}

bool is_literal(const std::string& argument) { return matches(argument, R"(^\d+$)"); }

/// A literal as it is, or a number type in its usual spelling. Empty for anything else.
std::string plain_argument(const std::string& argument) {
  if (is_literal(argument)) {
    return argument;
  }
  const CType type = read_c_type(argument);
  return type.number != nullptr && type.pointers == 0 ? type.base : "";
}

/// The template's arguments at a use, as plain number types. Empty where they cannot be told.
std::vector<std::string> arguments_at(const Tokens& tokens, Index name, const Function& function) {
  std::vector<std::string> arguments;
  if (tokens[name + 1] == "<") {
    for (const Span item : tokens.items({name + 2, tokens.angle_partner(name + 1)})) {
      arguments.push_back(plain_argument(tokens.text(item)));
    }
  } else if (const std::vector<Span> values = tokens.items(tokens.inside(name + 1));
             tokens[name + 1] == "(" && values.size() == function.parameters.size()) {
    for (const std::string& parameter : function.template_parameters) {
      const auto deduced = std::ranges::find_if(function.parameters, [&](const Parameter& one) {
        return read_c_type(one.type).base == parameter;
      });
      const Span value = deduced != function.parameters.end()
                             ? values[deduced - function.parameters.begin()]
                             : Span{};
      arguments.push_back(matches(tokens.text(value), R"(^\w+(\.data\(\))?$)")
                              ? declared_type(tokens, name, tokens[value.first].text)
                              : "");
    }
  }
  const bool is_known = arguments.size() == function.template_parameters.size() &&
                        std::ranges::all_of(arguments, [](const std::string& type) {
                          return is_literal(type) || read_c_type(type).number != nullptr;
                        });
  return is_known ? arguments : std::vector<std::string>();
}

std::string substituted(std::string text, const Function& function,
                        const std::vector<std::string>& arguments) {
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    text = Pattern("\\b" + function.template_parameters[i] + "\\b").replace(text, arguments[i]);
  }
  return text;
}

bool may_serve(const Instantiation& instantiation, const std::vector<std::string>& arguments) {
  const Match listed = search(instantiation.code, R"(<([^()]*)>\s*(\(|$))");
  if (!listed) {
    return !matches(instantiation.code, "float|double") ||
           std::ranges::all_of(arguments, [&](const std::string& type) {
             return type.ends_with("_t") || matches(instantiation.code, "\\b" + type + "\\b");
           });
  }
  const std::vector<std::string> given = split(listed.view(1), ',');
  for (std::size_t i = 0; i < std::min(given.size(), arguments.size()); ++i) {
    const std::string text(trim(given[i]));
    const CType type = read_c_type(text);
    // Any other name may be an alias.
    const bool is_plain =
        is_literal(text) || (type.number != nullptr && !type.base.ends_with("_t"));
    if (is_plain && !arguments[i].ends_with("_t") &&
        (is_literal(text) ? text : type.base) != arguments[i]) {
      return false;
    }
  }
  return true;
}

/// Whether the .cu file names these types anywhere: in a macro, an instantiation or a call.
bool may_be_compiled(const Definition& definition, const std::vector<std::string>& arguments) {
  const SourceFile& file = *definition.file;
  const std::string_view name = definition.function->text;
  const bool is_used_there = std::ranges::any_of(file.outline.functions, [&](const Function& one) {
    return std::ranges::find(one.calls, name, &Mention::text) != one.calls.end();
  });
  return file.outline.has_opaque_macros || is_used_there ||
         std::ranges::any_of(instantiations_of(definition),
                             [&](const Instantiation* one) { return may_serve(*one, arguments); });
}

/// `wanted` is the function's name with its template arguments.
std::string function_instantiation(const Definition& definition, const std::string& wanted,
                                   const std::vector<std::string>& arguments) {
  const Function& function = *definition.function;
  std::vector<std::string> types;
  types.reserve(function.parameters.size());
  for (const Parameter& parameter : function.parameters) {
    types.push_back(parameter.type);
  }
  const std::string head = function.head + (function.head.ends_with(':') ? "" : " ");
  const bool is_const = matches(definition.file->line(function.line), R"(\)\s*const\b)");
  const std::string line = fmt::format("template {}{}({}){}", head, wanted, fmt::join(types, ", "),
                                       is_const ? " const" : "");
  return substituted(line, function, arguments);
}

void check_uses(const SourceFile& user, const Tokens& tokens, const Definition& definition,
                Findings& findings) {
  const Function& function = *definition.function;
  const bool is_class = matches(function.head, R"(>\s*::$)");
  for (Index at = 0; at < tokens.size(); ++at) {
    if (tokens[at] != (is_class ? std::string_view(function.owner) : function.text) ||
        (is_class && tokens[at + 1] != "<")) {
      continue;
    }
    const std::vector<std::string> arguments = arguments_at(tokens, at, function);
    if (arguments.empty() || may_be_compiled(definition, arguments) ||
        (is_class && !contains(user.text(), function.text))) {
      continue;
    }
    const std::string wanted = fmt::format("{}<{}>", tokens[at].text, fmt::join(arguments, ", "));
    const std::string line = is_class ? "template class " + wanted
                                      : function_instantiation(definition, wanted, arguments);
    findings.push_back(add_instantiation(definition, user.path, wanted, line));
  }
}

std::map<const SourceFile*, std::vector<Definition>> hidden_templates(const Project& project) {
  std::map<const SourceFile*, std::vector<Definition>> by_declaring_file;
  for (const SourceFile& file : project.files()) {
    for (const Function& declared : file.outline.functions) {
      if (const auto definition = declared.is_template && !declared.has_body
                                      ? hidden_definition(project, declared.text)
                                      : std::nullopt;
          definition && definition->file != &file) {
        by_declaring_file[&file].push_back(*definition);
      }
    }
  }
  return by_declaring_file;
}

void check_templates(const Project& project, Findings& findings) {
  const auto by_declaring_file = hidden_templates(project);
  for (const SourceFile& user : project.files()) {
    if (by_declaring_file.empty() || (user.kind != FileKind::cxx && user.kind != FileKind::cuda)) {
      continue;
    }
    std::optional<ConditionalCode> code;
    for (const SourceFile* seen : reach(user)) {
      const auto declared = by_declaring_file.find(seen);
      if (declared == by_declaring_file.end()) {
        continue;
      }
      for (const Definition& definition : declared->second) {
        if (definition.file == &user || !contains(user.text(), definition.function->text)) {
          continue;
        }
        if (!code) {
          code.emplace(user.text());
        }
        check_uses(user, code->tokens(), definition, findings);
      }
    }
  }
}

std::optional<Finding> explain_template(const Evidence& evidence) {
  const std::string& symbol = evidence.message.symbol;
  const std::string name = function_name(symbol);
  const Match owner = search(symbol, R"(^(?:\S+ )?([\w:]+<.*>)::~?\w+\()");
  for (const Definition& one : evidence.project.functions(name)) {
    if (one.function->has_body && one.function->is_template && one.file->kind == FileKind::cuda) {
      const std::string wanted = owner ? owner[1] : search(symbol, R"([\w:]+<.*>(?=\())")[0];
      const bool is_there =
          std::ranges::any_of(instantiations_of(one), [&](const Instantiation* present) {
            return contains(replace_all(present->code, " ", ""), replace_all(wanted, " ", ""));
          });
      if (is_there) {
        return std::nullopt;
      }
      const std::string start = one.function->is_kernel ? "template __global__ " : "template ";
      const std::string line = owner ? "template class " + owner[1] : start + symbol;
      return add_instantiation(one, "the program", wanted, line);
    }
  }
  if (!evidence.project.has_code() && !matches(symbol, R"(^(?:\S+ )?(?:std|boost)::)")) {
    return Finding{
        {},
        fmt::format("{} is used, and no file compiles it", symbol),
        fmt::format("add this line to the .cu file that defines the template\ntemplate {};",
                    owner ? "class " + owner[1] : symbol)};
  }
  return std::nullopt;
}

}  // namespace

std::vector<Analysis> template_analyses() {
  return {
      {.id = "template-not-instantiated", .confirm = explain_template, .check = check_templates},
  };
}

}  // namespace cuweld
