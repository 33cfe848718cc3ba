#include "kernel/types.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "kernel/other_languages.hpp"
#include "source/tokens.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

ValueType number_type(const std::string& base, const NumberType& number) {
  if (base == "long double") {
    throw Error("GPUs have no long double", "use double");
  }
  static const std::map<NumberType::Family, TypeFamily> families = {
      {NumberType::Family::integer, TypeFamily::integer},
      {NumberType::Family::real, TypeFamily::real},
      {NumberType::Family::logical, TypeFamily::logical},
      {NumberType::Family::character, TypeFamily::character}};
  return {base, families.at(number.family), number.bytes, &number};
}

/// std::complex and C's _Complex, which device code lacks. libcu++ has one of the same layout.
std::optional<ValueType> host_complex_type(const std::string& base) {
  const Match of_cxx = search(base, "^std::complex<(float|double)>$");
  const Match of_c =
      search(base, "^(float|double) (?:_C|c)omplex$|^(?:_C|c)omplex (float|double)$");
  if (!of_cxx && !of_c) {
    return std::nullopt;
  }
  const std::string part = of_cxx ? of_cxx[1] : of_c.subject();
  ValueType type{of_cxx ? base : part + " _Complex", TypeFamily::complex, part == "float" ? 8 : 16};
  type.on_device = fmt::format("cuda::std::complex<{}>", part);
  if (of_cxx) {
    type.includes.system = {"complex"};
    type.not_in_c = fmt::format("it is a C++ template, unlike {} _Complex", part);
  }
  return type;
}

ValueType toolkit_type(const std::string& spelling, const ToolkitType& row) {
  ValueType type{spelling, row.family, row.bytes, nullptr, &row};
  type.keyword = row.is_tag ? "struct" : "";
  if (!row.header.empty()) {
    type.includes.system.emplace(row.header);
  }
  if (!row.is_in_c && row.stand_in.empty()) {
    type.not_in_c = "it is a C++ template";
  }
  return type;
}

Error unknown_type(const std::string& base, const std::vector<std::string>& known) {
  if (const std::optional<Error> foreign = type_of_another_language(base)) {
    return *foreign;
  }
  if (base.starts_with("std::") || base.starts_with("thrust::")) {
    return {fmt::format("{} works only on the host, so a kernel cannot take it", base),
            "pass its elements as an array in device memory, as in: float x[n], size_t n"};
  }
  const std::optional<std::string> meant = nearest(base, known);
  return {fmt::format("the type {} is not C's or CUDA's, and no header of the project defines it",
                      base),
          meant
              ? fmt::format("did you mean {}? If not, define it in a header of the project", *meant)
              : "define it in a header of the project, or check its spelling"};
}

}  // namespace

const std::multimap<std::string, TypeFinder::Found>& TypeFinder::definitions() {
  if (!definitions_) {
    definitions_.emplace();
    for (const SourceFile& file : tree_.files()) {
      if (!file.is_code()) {
        continue;
      }
      for (const TypeDefinition& definition : read_type_definitions(file.text())) {
        definitions_->emplace(definition.name, Found{&file, definition});
      }
    }
  }
  return *definitions_;
}

/// The headers among the files, or only those that a near source includes if there are any.
std::vector<const SourceFile*> TypeFinder::nearest_headers(
    const std::vector<const SourceFile*>& files) const {
  std::vector<const SourceFile*> headers;
  for (const SourceFile* const file : files) {
    if (file->kind == FileKind::header) {
      add_once(headers, file);
    }
  }
  if (headers.size() < 2) {
    return headers;
  }
  std::vector<const SourceFile*> included;
  for (const SourceFile* const source : near_) {
    for (const SourceFile* const file : reach(*source)) {
      if (has_item(headers, file)) {
        add_once(included, file);
      }
    }
  }
  return included.empty() ? headers : included;
}

/// `name` may have namespaces. Null if the project does not define it.
const TypeFinder::Found* TypeFinder::definition_of(const std::string& name, bool is_tag) {
  std::vector<const Found*> candidates;
  std::vector<const SourceFile*> files;
  const auto [first, end] = definitions().equal_range(name.substr(name.rfind(':') + 1));
  for (auto entry = first; entry != end; ++entry) {
    const TypeDefinition& definition = entry->second.definition;
    if (("::" + definition.scope + definition.name).ends_with("::" + name) &&
        (!is_tag || !definition.keyword.empty())) {
      candidates.push_back(&entry->second);
      files.push_back(entry->second.file);
    }
  }
  if (candidates.empty()) {
    return nullptr;
  }
  const std::vector<const SourceFile*> headers = nearest_headers(files);
  if (headers.empty()) {
    throw Error(fmt::format("{} is defined in {}:{}, which the wrapper's header cannot include",
                            name, files[0]->path, candidates[0]->definition.line),
                "move its definition to a header");
  }
  // A typedef goes before the tag that it names, since C needs no keyword with it.
  std::erase_if(candidates, [&](const Found* one) { return !has_item(headers, one->file); });
  std::ranges::stable_sort(candidates, {}, [&](const Found* one) {
    return std::pair(one->definition.scope + one->definition.name != name,
                     !one->definition.keyword.empty());
  });
  const Found* const best = candidates[0];
  const bool is_exact = best->definition.scope + best->definition.name == name;
  for (const Found* const other : candidates) {
    const bool is_same_name = other->definition.scope == best->definition.scope;
    const bool is_rival =
        other->file != best->file && other->definition.form == best->definition.form;
    if (is_same_name ? is_rival : !is_exact) {
      throw Error(
          fmt::format("{} is defined both in {}:{} and in {}:{}", name, best->file->path,
                      best->definition.line, other->file->path, other->definition.line),
          "give its namespace, or include the header that you mean in one of the target's sources");
    }
  }
  return best;
}

std::string TypeFinder::why_not_c(const SourceFile& header) {
  const auto is_read_by_c = [](const Include& include) { return include.condition.holds_in_c(); };
  const std::vector<const SourceFile*> files = reach(header, is_read_by_c);
  for (const SourceFile* const file : files) {
    if (const std::vector<Mention> features = cxx_features_of(*file); !features.empty()) {
      return fmt::format("{}:{} has {}", file->path, features[0].line, features[0].text);
    }
  }
  for (const auto& [name, found] : definitions()) {
    if (!found.definition.cxx_feature.empty() && has_item(files, found.file)) {
      return fmt::format("{}:{} has {}", found.file->path, found.definition.line,
                         found.definition.cxx_feature);
    }
  }
  return {};
}

ValueType TypeFinder::describe(const Found& found, int depth) {
  const TypeDefinition& definition = found.definition;
  ValueType type{definition.scope + definition.name};
  if (definition.form == TypeDefinition::Form::enumeration) {
    type.family = TypeFamily::enumeration;
  }
  type.has_pointers = definition.has_pointers;
  type.has_default_constructor = definition.has_default_constructor;
  if (definition.form == TypeDefinition::Form::alias) {
    const CType target = read_c_type(definition.target);
    if (contains(definition.target, "*")) {
      type.family = TypeFamily::handle;
    } else if (const std::optional<ValueType> meant = look_up(target.base, depth + 1);
               meant && target.pointers == 0) {
      type = *meant;
      type.spelling = definition.scope + definition.name;
      type.toolkit = nullptr;
      // The alias's own header includes what it needs.
      type.includes.system.clear();
      if (meant->toolkit != nullptr && !meant->toolkit->is_in_c) {
        type.not_in_c = fmt::format("it stands for {}, which only C++ has", meant->spelling);
      }
    }
  }
  type.is_projects = true;
  type.keyword = definition.keyword;
  require_valid_cxx(*found.file);
  add_with_forerunners(*found.file, near_, type.includes);
  if (type.not_in_c.empty()) {
    type.not_in_c = why_not_c(*found.file);
  }
  return type;
}

std::optional<ValueType> TypeFinder::look_up(const std::string& base, int depth) {
  constexpr int longest_chain_of_aliases = 16;
  if (const NumberType* const number = read_c_type(base).number) {
    return number_type(base, *number);
  }
  if (base == "void") {
    return ValueType{base, TypeFamily::untyped};
  }
  if (std::optional<ValueType> complex = host_complex_type(base)) {
    return complex;
  }
  const Match parts =
      search(base, R"(^(?:(struct|enum|union|class) ?(?:::)?\b|::)?([\w:]+)(<.*>)?$)");
  if (!parts || depth > longest_chain_of_aliases) {
    return std::nullopt;
  }
  std::optional<ValueType> type;
  if (const ToolkitType* const row = toolkit_type_named(parts.view(2))) {
    type = toolkit_type(parts[2], *row);
  } else if (const Found* const found = definition_of(parts[2], !parts.view(1).empty())) {
    type = describe(*found, depth);
  } else if (const Match sized = search(base, "^u(int|long|short|char)$")) {
    // Kernels often have these names from sys/types.h, which standard C and Windows lack.
    type = look_up(read_c_type("unsigned " + sized[1]).base, depth + 1);
  }
  if (type && !parts.view(3).empty()) {
    type->spelling += parts.view(3);
    type->includes.add(includes_for(parts.view(3)));
  }
  return type;
}

const ValueType& TypeFinder::find(const std::string& base) {
  if (!types_.contains(base)) {
    std::optional<ValueType> type = look_up(base, 0);
    if (!type) {
      std::vector<std::string> known = {"float", "double", "int", "unsigned", "size_t"};
      for (const auto& [name, found] : definitions()) {
        known.push_back(name);
      }
      std::ranges::transform(toolkit_types(), std::back_inserter(known), &ToolkitType::name);
      throw unknown_type(base, known);
    }
    types_.emplace(base, std::move(*type));
  }
  return types_.at(base);
}

Includes TypeFinder::includes_for(std::string_view code) {
  const Tokens tokens(code);
  std::set<std::string> words;
  for (Index at = 0; at < tokens.size(); ++at) {
    if (tokens.is_word(at) && !tokens.is_any(at - 1, ". ->")) {
      words.emplace(tokens[at].text);
    }
  }
  Includes includes;
  for (const std::string& word : words) {
    if (const ToolkitType* const row = toolkit_type_named(word)) {
      includes.add(toolkit_type(word, *row).includes);
    } else if (const std::string_view header = header_of_device_name(word); !header.empty()) {
      includes.system.emplace(header);
    }
    if (const std::vector<const SourceFile*> headers = nearest_headers(files_that_define(word));
        headers.size() == 1) {
      add_with_forerunners(*headers[0], near_, includes);
    }
  }
  return includes;
}

/// As a type, a device function or a constant.
std::vector<const SourceFile*> TypeFinder::files_that_define(const std::string& word) {
  std::vector<const SourceFile*> files;
  const auto [first, end] = definitions().equal_range(word);
  std::transform(first, end, std::back_inserter(files),
                 [](const auto& entry) { return entry.second.file; });
  for (const Definition& definition : tree_.functions(word)) {
    if (definition.function->is_device && definition.function->has_body) {
      files.push_back(definition.file);
    }
  }
  // A name in lower case is more likely a variable of the code's own than a header's constant.
  if (tree_.has_name(word) && matches(word, "^[A-Z][A-Z_0-9]+$|^k[A-Z]")) {
    for (const SourceFile& file : tree_.files()) {
      if (file.outline.outer_names.contains(word)) {
        files.push_back(&file);
      }
    }
  }
  return files;
}

}  // namespace cuweld
