#include "driver/loops/callees.hpp"

#include <algorithm>

#include "driver/loops/builtins.hpp"

namespace cuweld::driver::loops {
namespace {

void add_reach(Callees::Reach& total, const Callees::Reach& more) {
  constexpr Index beyond_any_limit = 1'000'000;
  total.wait = total.wait ? total.wait : more.wait;
  total.reads_thread_index = total.reads_thread_index || more.reads_thread_index;
  total.reads_block_index = total.reads_block_index || more.reads_block_index;
  total.tokens = std::min(total.tokens + more.tokens, beyond_any_limit);
}

}  // namespace

Callees::Callees(const Preprocessed& file, const TypeNames& types)
    : tokens_(file.tokens()), types_(types) {
  for (Index at = 0; at < tokens_.size(); ++at) {
    if (!tokens_[at].text.starts_with("__") ||
        !tokens_.is_any(at, "__global__ __device__ __constant__ __shared__ __managed__") ||
        file.origin_of(at) != Origin::user || tokens_[at - 1] == "]") {
      continue;
    }
    Declaration declaration = read_declaration(tokens_, declaration_start(tokens_, at));
    for (const Declarator& variable : declaration.variables) {
      variables_.insert(tokens_[variable.name].text);
    }
    if (declaration.is_function) {
      ends_of_functions_[declaration.parameters] = declaration.span.end;
      if (tokens_[at] != "__global__") {
        functions_[tokens_[declaration.name].text].push_back(std::move(declaration));
      }
    }
  }
}

std::string_view Callees::builtin_called(const Expression& call) const {
  const std::string_view name = callee_of(call);
  return functions_.contains(name) ? std::string_view() : name;
}

bool Callees::takes_value(const Expression& call, std::size_t position) const {
  const Expression& callee = call.operands[0];
  const auto overloads = functions_.find(callee.word);
  if (callee.variable != nullptr || overloads == functions_.end()) {
    return takes_values(callee_of(call));
  }
  return std::ranges::all_of(overloads->second, [&](const Declaration& function) {
    const std::vector<Declarator> parameters = read_parameters(tokens_, function.parameters);
    if (position >= parameters.size()) {
      return parameters.empty() || !parameters.back().is_pack;
    }
    const Declarator& one = parameters[position];
    return types_.sort_of(tokens_, {one.span.first, one.name}) != Sort::reference;
  });
}

bool Callees::has_effects(const Expression& expression) const {
  return any_part(expression, [&](const Expression& part) {
    if (part.kind == Expression::Kind::call) {
      return !is_pure_builtin(builtin_called(part)) && !is_formula(callee_of(part));
    }
    return part.kind == Expression::Kind::assignment ||
           (part.kind == Expression::Kind::cast && !may_be_scalar(part.sort));
  });
}

bool Callees::is_formula(std::string_view name) const {
  const auto overloads = functions_.find(name);
  return overloads != functions_.end() &&
         std::ranges::all_of(overloads->second,
                             [&](const Declaration& function) { return is_formula(function); });
}

// As in: int blocks_for(int n, int size) { return (n + size - 1) / size; }
// It has numbers of its own and names nothing else, so it can reach no memory.
bool Callees::is_formula(const Declaration& function) const {
  if (!function.body || tokens_.mentions(tokens_.inside(function.parameters), "* [ =")) {
    return false;
  }
  std::set<std::string_view> parameters;
  for (const Declarator& one : read_parameters(tokens_, function.parameters)) {
    if (!is_scalar(types_.sort_of(tokens_, {one.span.first, one.name}))) {
      return false;
    }
    parameters.insert(tokens_[one.name].text);
  }
  const Span body = tokens_.inside(*function.body);
  for (Index at = body.first; at < body.end; ++at) {
    const std::string_view word = tokens_[at].text;
    const bool is_known = word == "return" || parameters.contains(word) ||
                          (is_pure_builtin(word) && !functions_.contains(word));
    // A typedef can hide that a parameter is a pointer.
    const bool follows_operand =
        tokens_[at - 1] == ")" ||
        (tokens_[at - 1].kind != TokenKind::symbol && tokens_[at - 1] != "return");
    const bool uses_pointer = tokens_.is_any(at, "[ ->") || (word == "*" && !follows_operand) ||
                              (parameters.contains(word) && tokens_[at + 1] == "(");
    if ((tokens_.is_word(at) && !is_known) || uses_pointer) {
      return false;
    }
  }
  return true;
}

bool Callees::is_in_device_code(Index at) const {
  const auto next = ends_of_functions_.upper_bound(at);
  return next != ends_of_functions_.begin() && at < std::prev(next)->second;
}

const Declaration* Callees::movable_into(const Declaration& kernel, std::string_view name) const {
  const std::vector<Declaration>& overloads = functions_.at(name);
  const Declaration& callee = overloads.front();
  if (overloads.size() > 1 || !callee.body || callee.name > kernel.name) {
    return nullptr;
  }
  // Host code or a library could declare another function of the name.
  for (Index at = 0; at < kernel.name; ++at) {
    if (tokens_[at] == name && tokens_[at + 1] == "(" && at != callee.name &&
        !is_in_device_code(at)) {
      return nullptr;
    }
  }
  // The two must be in one scope, with nothing between them that could give a name another meaning.
  Index at = callee.span.end;
  for (; at < kernel.span.first; at = tokens_.after(at)) {
    const bool is_declared = tokens_.is_word(at) && tokens_[at] != "__attribute__" &&
                             !tokens_.is_any(at, type_keywords) &&
                             tokens_.is_any(at + 1, "( [ { = ; :");
    const bool brings_names = (tokens_[at] == "using" && tokens_[at + 2] != "=") ||
                              (tokens_[at] == "namespace" && tokens_[at + 1] == "{");
    if (tokens_.is_any(at, "} operator") || brings_names ||
        (is_declared && tokens_.mentions(callee.span, tokens_[at].text))) {
      return nullptr;
    }
  }
  return at == kernel.span.first ? &callee : nullptr;
}

Callees::Reach Callees::reach_of(const Tokens& tokens, Span code) const {
  Reach total;
  for (Index at = code.first; at < code.end; ++at) {
    add_reach(total, reach_of(tokens[at].text));
  }
  return total;
}

Callees::Reach Callees::reach_of(std::string_view name) const {
  if (!functions_.contains(name)) {
    return {};
  }
  // A function that calls itself finds this entry, which is still empty.
  if (const auto [entry, is_new] = reaches_.try_emplace(name); !is_new) {
    return entry->second;
  }
  Reach all;
  Index largest = 0;
  for (const Declaration& function : functions_.at(name)) {
    const Span code{function.parameters, function.span.end};
    Reach one = reach_of(tokens_, code);
    for (Index at = code.first; at < code.end; ++at) {
      const std::string_view word = tokens_[at].text;
      if (tokens_.is_word(at) && (suggests_fibers(word) || is_atomic_builtin(word))) {
        one.wait = at;
      }
      one.reads_thread_index = one.reads_thread_index || suggests_thread_index(word);
      one.reads_block_index = one.reads_block_index || word == "blockIdx";
    }
    largest = std::max(largest, one.tokens + code.end - code.first);
    add_reach(all, one);
  }
  all.tokens = largest;
  return reaches_[name] = all;
}

}  // namespace cuweld::driver::loops
