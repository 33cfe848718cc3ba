#include "driver/loops/inlined_call.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "driver/loops/parser.hpp"

namespace cuweld::driver::loops {
namespace {

constexpr std::string_view function_specifiers =
    "__device__ __host__ __noinline__ inline __inline __inline__ static extern";

/// It gives up by throwing KeepsFibers, as the parser does.
class CallWriter {
 public:
  explicit CallWriter(const CallToInline& site)
      : site_(site),
        file_(site.file),
        parameters_(read_parameters(file_, site.callee.parameters)),
        parsed_(parse_function(file_, site.types, site.callee.parameters,
                               site.callee.body.value_or(0))) {}

  InlinedCall write() {
    require(parameters_.size() + 1 == site_.call.operands.size());
    write_template_arguments();
    for (std::size_t position = 0; position < parameters_.size(); ++position) {
      write_parameter(parameters_[position], site_.call.operands[position + 1]);
    }
    require(undeduced_.empty());
    const std::string result = site_.prefix + "result";
    const bool has_result = write_result_variable(result);
    write_body(has_result ? result : "");
    return {pieces_, site_.text.pieces_for(has_result ? result : "0", site_.callee.name)};
  }

 private:
  static void require(bool is_covered) {
    if (!is_covered) {
      throw KeepsFibers{};
    }
  }

  void add(const KernelText::Pieces& pieces) {
    pieces_.insert(pieces_.end(), pieces.begin(), pieces.end());
  }
  void add_code(std::string code) {
    add(site_.text.pieces_for(std::move(code), site_.callee.name));
  }
  void add_from_call(Span span) { add(site_.text.pieces_of(span)); }

  [[nodiscard]] std::string new_name(Index at) const {
    // An underscore keeps these apart from the result's name.
    return fmt::format("{}_{}", site_.prefix, file_[at].text);
  }

  void add_from_callee(Span span) {
    for (Index at = span.first; at < span.end; ++at) {
      const std::string_view word = file_[at].text;
      const bool is_looked_up = file_.is_word(at) && !file_.is_any(at - 1, ". -> ::");
      if (const auto own = parsed_.names.find(at); own != parsed_.names.end()) {
        const auto group = groups_.find(own->second->name);
        add(group != groups_.end() ? group->second : site_.text.pieces_for(new_name(at), at));
      } else if (is_looked_up && template_names_.contains(word)) {
        add(site_.text.pieces_for(new_name(at), at));
      } else {
        require(!is_looked_up || (!site_.hiding_names.contains(word) && word != "__func__"));
        pieces_.push_back({file_[at], at});
      }
    }
  }

  void write_template_arguments() {
    const Tokens& tokens = site_.text.tokens();
    const Span name = site_.call.operands[0].span;
    const std::vector<Span> given = tokens.items({name.first + 2, name.end - 1});
    std::vector<Declarator> wanted;
    if (site_.callee.template_parameters) {
      wanted = read_template_parameters(file_, *site_.callee.template_parameters);
    }
    require(given.size() <= wanted.size());
    for (std::size_t position = 0; position < wanted.size(); ++position) {
      const Declarator& one = wanted[position];
      const bool is_type = file_.is_any(one.span.first, "typename class");
      require(one.is_named && !one.is_pack && (is_type || position < given.size()));
      template_names_.insert(file_[one.name].text);
      if (position >= given.size()) {
        undeduced_.insert(file_[one.name].text);
        continue;
      }
      add_code(is_type ? "using " + new_name(one.name) : "constexpr");
      if (!is_type) {
        add_from_callee(one.span);
      }
      add_code("=");
      add_from_call(given[position]);
      add_code(";");
    }
  }

  void write_parameter(const Declarator& parameter, const Expression& argument) {
    const Span type{parameter.span.first, parameter.name};
    require(parameter.is_named);
    // There is only one block, so the caller's name for it serves.
    if (file_.mentions(type, "thread_block") && !file_.mentions(type, "* <") &&
        argument.variable != nullptr) {
      groups_[parameter.name] = site_.text.pieces_of(argument.span);
      return;
    }
    require(!file_.mentions(type, "& &&"));
    const bool is_array = file_[parameter.name + 1] == "[";
    const bool deduces =
        type.end == type.first + 1 && !is_array && undeduced_.erase(file_[type.first].text) != 0;
    if (deduces) {
      add_code("auto");
    } else {
      require(std::ranges::none_of(
          undeduced_, [&](std::string_view name) { return file_.mentions(parameter.span, name); }));
      add_from_callee(type);
    }
    add_code(is_array ? "(*" : "");
    add_from_callee({parameter.name, parameter.name + 1});
    add_code(is_array ? ")" : "");
    add_from_callee(
        {is_array ? file_.after(parameter.name + 1) : parameter.name + 1, parameter.span.end});
    add_code("=");
    add_from_call(argument.span);
    add_code(";");
    if (deduces) {
      add_code(fmt::format("using {} = {}({});", new_name(type.first), type_of_word,
                           new_name(parameter.name)));
    }
  }

  /// False for a function that has no result.
  bool write_result_variable(const std::string& name) {
    const Span head = site_.callee.head();
    if (file_[head.end - 1] == "void") {
      return false;
    }
    require(!file_.mentions(head, "& && auto void"));
    for (Index at = head.first; at < head.end; ++at) {
      if (file_[at] == "__attribute__") {
        at = file_.partner(at + 1);
      } else if (!file_.is_any(at, function_specifiers) && file_[at].kind != TokenKind::string) {
        add_from_callee({at, at + 1});
      }
    }
    add_code(name + ";");
    return true;
  }

  // A return anywhere but at the end would part the threads in a way that a branch cannot say.
  void write_body(const std::string& result) {
    const Span body{site_.callee.body.value_or(0), site_.callee.span.end};
    Index end = body.end;
    if (!result.empty()) {
      require(!parsed_.body.empty() && parsed_.body.back().kind == Statement::Kind::returns);
      end = parsed_.body.back().span.first;
    }
    require(!file_.mentions({body.first, end}, "return"));
    add_from_callee({body.first, end});
    if (!result.empty()) {
      add_code(result + " = (");
      add_from_callee({end + 1, parsed_.body.back().span.end - 1});
      add_code("); }");
    }
  }

  const CallToInline& site_;
  const Tokens& file_;
  std::vector<Declarator> parameters_;
  Kernel parsed_;
  std::set<std::string_view> template_names_;
  /// Those of them that the call does not give, until a parameter does.
  std::set<std::string_view> undeduced_;
  /// The arguments for the parameters that are the block's group, by the names of those.
  std::map<Index, KernelText::Pieces> groups_;
  KernelText::Pieces pieces_;
};

}  // namespace

std::optional<InlinedCall> write_call(const CallToInline& site) {
  try {
    return CallWriter(site).write();
  } catch (const KeepsFibers&) {
    return std::nullopt;
  }
}

}  // namespace cuweld::driver::loops
