#include "driver/waiting.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "driver/assignments.hpp"
#include "source/statement_syntax.hpp"

namespace cuweld::driver {
namespace {

using Names = std::set<std::string_view>;

bool names_any(const Tokens& tokens, Span code, const Names& names) {
  for (Index at = code.first; at < code.end; ++at) {
    if (names.contains(tokens[at].text)) {
      return true;
    }
  }
  return false;
}

/// The names in `sums[i].x` that lead to what is changed: all but those of its subscripts.
Names changed_through(const Tokens& tokens, Span target) {
  Names names;
  for (Index at = target.first; at < target.end;
       at = tokens[at] == "[" ? tokens.after(at) : at + 1) {
    if (tokens.is_word(at)) {
      names.insert(tokens[at].text);
    }
  }
  return names;
}

/// What a loop can go on changing by itself. `seen = *flag` gives the same at every turn, unless
/// another thread steps in; `++turns`, `p = p->next` and a store into memory may not.
Names evolving_names(const Tokens& tokens, Span loop) {
  const std::vector<Assignment> assignments = assignments_in(tokens, loop);
  Names evolving;
  for (auto one = assignments.begin(); one != assignments.end(); ++one) {
    Names carried_over = evolving;
    for (auto later = one; later != assignments.end(); ++later) {
      carried_over.merge(changed_through(tokens, later->target));
    }
    const bool is_store = one->target.end > one->target.first + 1;
    if (one->uses_old_value || is_store || names_any(tokens, one->value, carried_over)) {
      evolving.merge(changed_through(tokens, one->target));
    }
  }
  return evolving;
}

}  // namespace

void Waits::rewrite(std::string_view name, Span body) {
  std::set<Index> ends_of_do;
  for (Index at = body.first; at < body.end; ++at) {
    if (tokens_[at] == "do") {
      const Index keyword = read_statement(tokens_, at + 1).end;
      ends_of_do.insert(keyword);
      rewrite_while(read_statement(tokens_, at), keyword);
    } else if (tokens_[at] == "while" && !ends_of_do.contains(at)) {
      rewrite_while(read_statement(tokens_, at), at);
    } else if (tokens_[at] == "for") {
      rewrite_for(read_statement(tokens_, at));
    } else if (tokens_[at] == "goto") {
      rewrite_goto(at, body);
    }
  }
  if (!name.empty() && watches_memory(body)) {
    watching_functions_.insert(name);
    if (calls_only_what_waits(body) && evolving_names(tokens_, body).empty()) {
      waiting_functions_.insert(name);
    }
  }
}

bool Waits::is_atomic_or_fence(Index at) const {
  const std::string_view word = tokens_[at].text;
  if (word == "load") {
    // It is taken for that of a cuda::atomic.
    return file_.includes_cccl() && tokens_.is_any(at - 1, ". ->") &&
           file_.origin_of(at) == Origin::user;
  }
  return word.starts_with("atomic") || word.starts_with("__atomic") ||
         word.starts_with("__nv_atomic") || word.starts_with("__threadfence") ||
         word == "__nanosleep" || word == "__ldcv";
}

bool Waits::watches_memory(Span code) const {
  for (Index at = code.first; at < code.end; ++at) {
    const std::string_view word = tokens_[at].text;
    if (tokens_.is_word(at) &&
        (is_atomic_or_fence(at) || volatile_names_.has(at) || watching_functions_.contains(word))) {
      return true;
    }
  }
  return false;
}

bool Waits::calls_only_what_waits(Span code) const {
  for (Index at = code.first; at < code.end; ++at) {
    if (tokens_[at + 1] != "(") {
      continue;
    }
    const bool ends_cast_or_head =
        tokens_.is_any(at - 1, "* &") || tokens_.is_any(tokens_.partner(at) - 1, "if while for");
    if (tokens_[at] == "]" || (tokens_[at] == ")" && !ends_cast_or_head)) {
      // It calls through a pointer.
      return false;
    }
    const Index name = tokens_[at] == ">" ? tokens_.angle_partner(at) - 1 : at;
    const std::string_view word = tokens_[name].text;
    const bool is_call = tokens_.is_word(name) && !word.ends_with("_cast") &&
                         !tokens_.is_any(name, "if while for switch return sizeof");
    if (is_call && !is_atomic_or_fence(name) && !word.starts_with("__sync") &&
        !word.ends_with("_sync") && !waiting_functions_.contains(word)) {
      return false;
    }
  }
  return true;
}

// Whether nothing but another thread can end the loop: it tests nothing that it goes on changing.
bool Waits::only_waits(Span code, Span condition) const {
  if (!calls_only_what_waits(code)) {
    return false;
  }
  const Names evolving = evolving_names(tokens_, code);
  for (Index at = code.first; at < code.end; ++at) {
    if (tokens_.is_any(at, "if while for switch") &&
        names_any(tokens_, tokens_.inside(at + 1), evolving)) {
      return false;
    }
  }
  return !names_any(tokens_, condition, evolving);
}

bool Waits::may_hide_wait(Span code) const {
  const bool may_call_other_file = is_separable_ && !calls_only_what_waits(code);
  return file_.origin_of(code.first) == Origin::user &&
         (volatile_names_.is_used() || may_call_other_file);
}

// As in: for (i = 0; i < n; ++i), with no other way out.
bool Waits::ends_by_count(const Loop& loop) const {
  if (tokens_.mentions(loop.repeated, "break return goto") || watches_memory(loop.condition) ||
      tokens_.mentions(loop.condition, "( [ ! && ||")) {
    return false;
  }
  bool counts = false;
  for (const Assignment& one : assignments_in(tokens_, loop.repeated)) {
    if (names_any(tokens_, loop.condition, changed_through(tokens_, one.target))) {
      if (!loop.step.contains(one.sign) || !one.uses_old_value || watches_memory(one.value)) {
        return false;
      }
      counts = true;
    }
  }
  return counts;
}

// A jump cannot pass the start of a variable that is not static.
bool Waits::can_be_jumped_into(Span loop) const {
  for (Index at = loop.first; at < loop.end; ++at) {
    if (tokens_[at] == "switch") {
      at = read_statement(tokens_, at).end - 1;
    } else if (tokens_[at] == "case" ||
               (tokens_.is_word(at) && tokens_[at + 1] == ":" && tokens_.is_any(at - 1, "; { }"))) {
      return true;
    }
  }
  return false;
}

std::string Waits::count_turns(const Loop& loop) {
  const bool runs_once = tokens_.is_any(loop.condition.first, "0 false") &&
                         loop.condition.end == loop.condition.first + 1;
  const bool is_empty = tokens_.is_any(loop.whole.end - 2, ") {") &&
                        tokens_[loop.whole.first] != "do" &&
                        tokens_.after(loop.whole.first + 1) + 2 >= loop.whole.end;
  const bool watches =
      watches_memory(loop.repeated) || (is_empty && only_waits(loop.repeated, loop.condition));
  if (runs_once || !(watches || may_hide_wait(loop.repeated)) || ends_by_count(loop) ||
      file_.follows_host_pragma(loop.whole.first)) {
    return "";
  }
  watched_loops_.insert(loop.whole.first);
  const std::string turns = fmt::format("cuweld_turns_{}", loop.whole.first);
  file_.enclose(loop.whole,
                fmt::format("{{ {}::cuweld::emulator::Turns {}; ",
                            can_be_jumped_into(loop.whole) ? "static thread_local " : "", turns),
                " }");
  return fmt::format("{}.{}({})", turns, watches ? "watch" : "work",
                     only_waits(loop.repeated, loop.condition));
}

void Waits::rewrite_while(Span whole, Index keyword) {
  const Span condition = tokens_.inside(keyword + 1);
  const std::string call = count_turns({whole, condition, whole, {}});
  if (call.empty()) {
    return;
  }
  if (keyword == whole.first) {
    // Unlike a while, this has a place for the call even if the condition declares a variable.
    file_.replace(keyword, "for");
    file_.insert_after(keyword + 1, "; ");
    file_.insert_before(condition.end, "; " + call);
  } else {
    file_.insert_after(keyword + 1, call + ", ");
  }
}

void Waits::rewrite_for(Span whole) {
  const Index close = tokens_.partner(whole.first + 1);
  const Index first_semicolon = tokens_.find_outside(whole.first + 2, ";");
  const Index second_semicolon =
      first_semicolon < close ? tokens_.find_outside(first_semicolon + 1, ";") : close;
  if (second_semicolon >= close) {
    return;
  }
  const Span condition{first_semicolon + 1, second_semicolon};
  const std::string call =
      count_turns({whole, condition, {condition.first, whole.end}, {second_semicolon, close}});
  if (!call.empty()) {
    file_.insert_after(second_semicolon, second_semicolon + 1 < close ? call + ", " : call);
  }
}

// A jump back to a label makes a loop of what lies between.
void Waits::rewrite_goto(Index at, Span body) {
  Index label = body.first;
  while (label < at && (tokens_[label] != tokens_[at + 1].text || tokens_[label + 1] != ":")) {
    ++label;
  }
  const Span loop{label, at};
  if (!loop.empty() && (watches_memory(loop) || may_hide_wait(loop))) {
    file_.insert_before(at,
                        fmt::format("for (::cuweld::emulator::poll({});;) ", only_waits(loop, {})));
  }
}

}  // namespace cuweld::driver
