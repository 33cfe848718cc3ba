#include "driver/waiting.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "source/declarations.hpp"

namespace cuweld::driver {
namespace {

constexpr std::string_view updates = "+= -= *= /= %= &= |= ^= <<= >>=";

bool is_atomic_or_fence(std::string_view word) {
  return word.starts_with("atomic") || word.starts_with("__threadfence") || word == "__nanosleep" ||
         word == "__ldcv";
}

std::string poll(bool only_waits) {
  return fmt::format("::cuweld::emulator::poll({})", only_waits);
}

/// Where a name declared at `at` holds: a parameter in its function, a local in its block, and a
/// member or a global from there on.
Span scope_of(const Tokens& tokens, Index at) {
  const Index close = tokens.find_outside(at, ") }");
  if (tokens[close] == ")") {
    return {at, tokens.after(tokens.find_outside(close + 1, "{ ;"))};
  }
  const bool is_block = tokens.is_any(tokens.partner(close) - 1, ") ; { } else do const noexcept");
  return {at, is_block ? close : tokens.size()};
}

/// The name in `auto p = (volatile int*)q`, or `at` where no such declaration starts.
Index volatile_auto_name(const Tokens& tokens, Index at) {
  if (tokens[at] != "auto") {
    return at;
  }
  const Index equals = tokens.find_outside(at, "= ; {");
  return tokens[equals] == "=" && tokens.mentions({equals, equals + 5}, "volatile") ? equals - 1
                                                                                    : at;
}

}  // namespace

Waits::Waits(Preprocessed& file) : file_(file), tokens_(file.tokens()) {
  std::set<std::string_view> volatile_types = {"volatile"};
  for (Index at = 0; at < tokens_.size(); ++at) {
    if (const Index name = volatile_auto_name(tokens_, at); name != at) {
      volatile_names_.emplace(tokens_[name].text, scope_of(tokens_, at));
    }
    if (!volatile_types.contains(tokens_[at].text) ||
        tokens_.is_any(at - 1, "asm __asm __asm__ )")) {
      continue;
    }
    const Index start = declaration_start(tokens_, at);
    const std::vector<Declarator> declared = tokens_[start - 1] == "("
                                                 ? read_parameters(tokens_, start - 1)
                                                 : read_declaration(tokens_, start).variables;
    if (tokens_[start] == "using" && tokens_[start + 3] == "volatile" &&
        tokens_[start + 1] != "type") {
      volatile_types.insert(tokens_[start + 1].text);
    }
    for (const Declarator& variable : declared) {
      const std::string_view name = tokens_[variable.name].text;
      const bool applies = tokens_[start - 1] != "(" || variable.span.contains(at);
      // The standard library's traits call their results `type`.
      if (variable.is_named && applies && !name.starts_with("__") && name != "type") {
        volatile_names_.emplace(name, scope_of(tokens_, start));
        volatile_types.insert(tokens_[start] == "typedef" ? name : "volatile");
      }
    }
  }
}

bool Waits::is_volatile(Index at) const {
  const auto [first, last] = volatile_names_.equal_range(tokens_[at].text);
  return std::any_of(first, last, [&](const auto& entry) { return entry.second.contains(at); });
}

void Waits::note_function(Index name, Span body) {
  if (watches_memory(body)) {
    watching_functions_.insert(tokens_[name].text);
    if (only_waits(body)) {
      waiting_functions_.insert(tokens_[name].text);
    }
  }
}

bool Waits::watches_memory(Span span) const {
  for (Index at = span.first; at < span.end; ++at) {
    const std::string_view word = tokens_[at].text;
    if (tokens_.is_word(at) && (word == "volatile" || is_atomic_or_fence(word) || is_volatile(at) ||
                                watching_functions_.contains(word))) {
      return true;
    }
  }
  return false;
}

// ++turns; where nothing else in the loop looks at it.
bool Waits::only_counts(Index increment, Span loop) const {
  const Index name = tokens_[increment + 1] == ";" ? increment - 1 : increment + 1;
  const Index first = std::min(name, increment);
  return tokens_.is_word(name) && !is_volatile(name) && tokens_.is_any(first - 1, "; { )") &&
         tokens_[first + 2] == ";" && !tokens_.mentions({loop.first, name}, tokens_[name].text) &&
         !tokens_.mentions({name + 1, loop.end}, tokens_[name].text);
}

// Whether running the code again can change nothing, unless another thread does.
bool Waits::only_waits(Span span) const {
  for (Index at = span.first; at < span.end; ++at) {
    const std::string_view word = tokens_[at].text;
    if (tokens_.is_any(at, updates) || (tokens_.is_any(at, "++ --") && !only_counts(at, span))) {
      return false;
    }
    if (word == "=" && !watches_memory({at, tokens_.find_outside(at, "; ,")}) &&
        !tokens_.is_any(at + 2, "; )")) {
      return false;
    }
    if (word == "=" &&
        tokens_.mentions({at, tokens_.find_outside(at, "; ,")}, tokens_[at - 1].text)) {
      return false;
    }
    const bool is_call = tokens_.is_word(at) && tokens_[at + 1] == "(" &&
                         !tokens_.is_any(at, "if while for return sizeof");
    if (is_call && !is_atomic_or_fence(word) && !word.starts_with("__sync") &&
        !word.ends_with("_sync") && !waiting_functions_.contains(word)) {
      return false;
    }
  }
  return true;
}

void Waits::rewrite(Index at) {
  if (tokens_[at] == "do") {
    const Span body = read_statement(tokens_, at + 1);
    do_bodies_[body.end] = body;
  } else if (tokens_[at] == "while") {
    rewrite_while(at);
  } else if (tokens_[at] == "for") {
    rewrite_for(at);
  } else if (tokens_[at] == "volatile" || is_volatile(at)) {
    rewrite_store(at);
  }
}

void Waits::rewrite_while(Index at) {
  const Span condition = tokens_.inside(at + 1);
  const auto found = do_bodies_.find(at);
  const Span body =
      found != do_bodies_.end() ? found->second : read_statement(tokens_, condition.end + 1);
  const Span loop{std::min(at, body.first), std::max(condition.end, body.end)};
  const bool declares = tokens_.find_outside(condition.first, "=") > condition.first + 1 &&
                        tokens_.is_word(condition.first) &&
                        tokens_.find_outside(condition.first, "=") < condition.end;
  const bool runs_once =
      tokens_.is_any(condition.first, "0 false") && condition.end == condition.first + 1;
  const bool is_empty = tokens_[body.first] == ";" || tokens_[body.first + 1] == "}";
  if (!declares && !runs_once && (watches_memory(loop) || (is_empty && only_waits(loop)))) {
    file_.insert_after(at + 1, poll(only_waits(loop)) + ", ");
  }
}

void Waits::rewrite_for(Index at) {
  const Index close = tokens_.partner(at + 1);
  const Index first_semicolon = tokens_.find_outside(at + 2, ";");
  const Index second_semicolon =
      first_semicolon < close ? tokens_.find_outside(first_semicolon + 1, ";") : close;
  if (second_semicolon >= close) {
    return;
  }
  const Span condition{first_semicolon + 1, second_semicolon};
  const Span loop{condition.first, read_statement(tokens_, close + 1).end};
  const bool counts = !condition.empty() && second_semicolon + 1 < close;
  if (watches_memory(counts ? condition : loop) || (condition.empty() && only_waits(loop))) {
    file_.insert_after(second_semicolon,
                       poll(only_waits(loop)) + (second_semicolon + 1 < close ? ", " : ""));
  }
}

// x[i] = value; becomes: every lane works out its value, then every lane stores, then all go on.
void Waits::rewrite_store(Index at) {
  Index start = at;
  while (tokens_.is_any(start - 1, "* ( . -> reinterpret_cast") ||
         (tokens_.is_word(start - 1) && tokens_.is_any(start, ". ->")) ||
         (tokens_[start - 1] == "<" && tokens_[start - 2] == "reinterpret_cast")) {
    --start;
  }
  const Index assignment = tokens_.find_outside(start, fmt::format("= ; , {{ {}", updates));
  const bool starts_statement =
      tokens_.is_any(start - 1, "; { } ) else") ||
      (tokens_[start - 1] == "=" && tokens_.is_any(start - 3, "; { } ) else"));
  const bool is_element = tokens_[start] == "*" || tokens_[assignment - 1] == "]";
  const bool declares =
      tokens_.is_word(start) && (tokens_.is_word(start + 1) || tokens_[start + 1] == "*");
  const Index end = tokens_.find_outside(assignment, "; ,");
  if (!starts_statement || !is_element || declares || tokens_[end] != ";" ||
      tokens_[assignment + 1] == "{" ||
      (tokens_[assignment] != "=" && !tokens_.is_any(assignment, updates)) ||
      std::exchange(last_store_, assignment) == assignment) {
    return;
  }
  const auto in_step = [](Index order) {
    return fmt::format("::cuweld::emulator::in_step({{__builtin_FILE(), __builtin_LINE(), {}}}, ",
                       order);
  };
  if (!tokens_.is_any(assignment + 1, "NULL __null 0") || assignment + 2 != end) {
    file_.insert_after(assignment, " " + in_step(assignment));
    file_.insert_after(end - 1, ")");
  }
  file_.insert_before(end, ", " + in_step(end) + "0)");
}

}  // namespace cuweld::driver
