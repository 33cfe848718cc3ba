#include "driver/loops/block_writer.hpp"

#include <fmt/format.h>

#include <memory>

#include "driver/loops/builtins.hpp"
#include "driver/loops/thread_loop.hpp"
#include "driver/loops/type_writer.hpp"

namespace cuweld::driver::loops {
namespace {

/// Statements for the block go straight to the text, and those for threads are gathered in a loop
/// that is written when it ends. So a declaration for the block comes before the loop under way.
class BlockWriter {
 public:
  BlockWriter(const Analysis& analysis, bool tells_index)
      : analysis_(analysis),
        plan_(analysis.plan),
        expressions_(analysis, nullptr),
        conditions_(analysis, expressions_),
        tells_index_(tells_index) {
    begin_thread_loop();
  }

  std::string write() {
    const int all = open_group("cuweld_part.threads");
    write_scope(analysis_.kernel.body, true);
    close_group(all);
    return fmt::format(
        "const ::dim3 blockDim = ::blockDim, gridDim = ::gridDim;\n"
        "enum {{ cuweld_slot_arrays = {1} }};\n{0}Flags cuweld_chosen, cuweld_returned;\n"
        "do {{\nconst ::uint3 blockIdx = cuweld_part.block;\n{2}{3}}} while "
        "({0}begin_next_part(cuweld_part));\n",
        library, slot_arrays_,
        notes_returns_ ? "cuweld_returned.clear(cuweld_part.threads);\n" : "", text_);
  }

 private:
  using enum Statement::Kind;

  // A group is the threads that are at the place being written: all, or those that a lifted branch
  // or loop has chosen. When none is left, the block goes on after the group's end.

  static std::string threads_of(int group) { return fmt::format("cuweld_threads_{}", group); }

  int declare_group(const std::string& among) {
    text_ += fmt::format("{}Threads {}({});\n", library, threads_of(++last_number_), among);
    return last_number_;
  }

  int open_group(const std::string& among) {
    text_ += "{\n";
    groups_.push_back(declare_group(among));
    return groups_.back();
  }

  void close_group(int group) {
    text_ += fmt::format("}}\ncuweld_nobody_{}:;\n", group);
    groups_.pop_back();
  }

  void keep_threads(std::string_view flags, bool wanted) {
    text_ += fmt::format("if (!{}.keep({}, {})) goto cuweld_nobody_{};\n",
                         threads_of(groups_.back()), flags, wanted, groups_.back());
  }

  void drop_returned() {
    notes_returns_ = true;
    keep_threads("cuweld_returned", false);
  }

  void begin_thread_loop() { threads_ = std::make_unique<ThreadLoop>(analysis_, ++last_number_); }

  /// With `is_last`, no thread has more to do.
  void end_thread_loop(bool is_last = false) {
    if (threads_->is_empty()) {
      return;
    }
    const bool notes_returns = threads_->has_return() && !is_last;
    text_ += threads_->finish({threads_of(groups_.back()), tells_index_, notes_returns});
    if (notes_returns) {
      drop_returned();
    }
    begin_thread_loop();
  }

  void write_list(const Statements& list, bool is_last) {
    for (const Statement& statement : list) {
      if (plan_.is_planned(statement)) {
        write_planned(statement, is_last && &statement == &list.back());
      } else {
        threads_->add(statement);
      }
    }
    end_thread_loop(is_last);
  }

  void write_scope(const Statements& list, bool is_last) {
    text_ += "{\n";
    write_list(list, is_last);
    text_ += "}\n";
  }

  void write_planned(const Statement& statement, bool is_last) {
    write_exchanges(statement);
    if (statement.kind == declaration) {
      write_variable(statement);
    } else if (analysis_.meetings.is_barrier(statement)) {
      end_thread_loop();
    } else if (analysis_.meetings.is_volatile_store(statement)) {
      write_volatile_store(*own_expression(statement));
    } else if (const Variable* const changed = plan_.changed_once_by(statement)) {
      write_change(statement, *changed);
    } else if (plan_.is_lifted(statement) && statement.kind != expression) {
      write_lifted(statement, is_last);
    } else {
      threads_->add(statement);
      if (threads_->has_return()) {
        end_thread_loop(is_last);
      }
    }
  }

  std::string declare_slots(std::string_view type, std::string_view name) {
    ++slot_arrays_;
    return fmt::format("{}Slots<{}, cuweld_slot_arrays> {};\n", library, type, name);
  }

  void write_variable(const Statement& statement) {
    const Variable& variable = *statement.variable;
    const std::string name = expressions_.name_of(variable);
    const std::string type = expressions_.type_of(variable);
    const Storage storage = plan_.storage_of(variable);
    if (analysis_.meetings.is_only_for_barriers(variable)) {
      return;
    }
    if (storage == Storage::once) {
      if (variable.initialiser && analysis_.spreads.reads_memory(*variable.initialiser)) {
        end_thread_loop();
      }
      text_ += write_declaration(analysis_, expressions_, variable);
      text_ += conditions_.of_values(statement) +
               conditions_.of_variable(variable, fmt::format("decltype({})", name));
      return;
    }
    if (storage == Storage::inside) {
      // A later decltype may need its type.
      text_ += has_nameable_type(variable) ? declare_type(analysis_, variable) : "";
      threads_->add(statement);
      return;
    }
    if (variable.sort == Sort::reference || !has_nameable_type(variable)) {
      throw KeepsFibers{
          "this variable outlasts a loop over threads, and cannot be kept for each thread",
          variable.name};
    }
    text_ += declare_type(analysis_, variable) + conditions_.of_variable(variable, type);
    if (storage == Storage::slots) {
      text_ += declare_slots(type, name + "_slots");
      threads_->add(statement);
    } else {
      text_ += conditions_.of_values(statement) + fmt::format("long long {}_shift = 0;\n", name);
    }
  }

  void write_change(const Statement& statement, const Variable& variable) {
    const Expression& assignment = *own_expression(statement);
    end_thread_loop();
    text_ += conditions_.of_values(statement);
    if (plan_.storage_of(variable) == Storage::once) {
      text_ += expressions_.write(assignment) + ";\n";
      return;
    }
    const bool has_amount = assignment.operands.size() > 1;
    text_ += fmt::format("{}_shift {}= ({});\n", expressions_.name_of(variable), assignment.word[0],
                         has_amount ? expressions_.write(assignment.operands[1]) : "1");
  }

  // All threads leave their values, and then the statement picks from them.
  void write_exchanges(const Statement& statement) {
    const std::vector<const Expression*> exchanges = analysis_.meetings.exchanges_in(statement);
    const std::string threads = threads_of(groups_.back());
    std::string counts;
    for (const Expression* const exchange : exchanges) {
      const std::string given = ExpressionWriter::given_to(*exchange);
      const Expression& value = exchange->operands[2];
      if (is_vote(callee_of(*exchange))) {
        text_ += fmt::format("{}Votes {};\n", library, given);
        counts += fmt::format("{}.count({});\n", given, threads);
      } else {
        ++slot_arrays_;
        text_ += fmt::format("{}Shuffled<{}, cuweld_slot_arrays> {}({});\n", library,
                             type_of_value(analysis_, value), given, threads);
      }
      threads_->add(fmt::format("{}.give(cuweld_rank, {});\n", given,
                                threads_->writer().expressions().write(value)));
    }
    if (!exchanges.empty()) {
      end_thread_loop();
      text_ += counts;
    }
  }

  // All threads work out their values, then all store, and then all go on.
  void write_volatile_store(const Expression& store) {
    const std::string given = ExpressionWriter::given_to(store);
    const Expression& value = store.operands.back();
    const bool has_value = store.operands.size() > 1;
    const bool is_given = has_value && (analysis_.spreads.reads_memory(value) ||
                                        analysis_.callees.has_effects(value) ||
                                        !variables_in(analysis_.kernel, value.span).empty());
    if (is_given) {
      text_ += declare_slots(type_of_value(analysis_, value), given);
      threads_->add(fmt::format("{}[cuweld_rank] = {};\n", given,
                                threads_->writer().expressions().write(value)));
    }
    end_thread_loop();
    const ExpressionWriter& for_thread = threads_->writer().expressions();
    std::string stored = is_given ? given + "[cuweld_rank]" : "";
    if (has_value && !is_given) {
      stored = for_thread.write(value);
    }
    threads_->add(
        fmt::format("({}) {} {};\n", for_thread.write(store.operands[0]), store.word, stored));
    end_thread_loop();
  }

  void write_lifted(const Statement& statement, bool is_last) {
    if (statement.kind == branch && !is_chosen_by_block(statement)) {
      write_split_branch(statement, is_last);
      return;
    }
    end_thread_loop();
    if (statement.kind == block) {
      write_scope(statement.body, is_last);
    } else if (statement.kind == branch) {
      text_ += conditions_.of_values(statement);
      text_ += fmt::format("if {}({}) ", statement.is_constexpr ? "constexpr " : "",
                           expressions_.write(*own_expression(statement)));
      write_scope(statement.body, is_last);
      text_ += "else ";
      write_scope(statement.otherwise, is_last);
    } else if (statement.kind == loop) {
      write_loop(statement, is_last);
    } else {
      text_ += fmt::format("goto cuweld_{}_{};\n", statement.kind == breaks ? "break" : "continue",
                           loops_.back());
    }
  }

  [[nodiscard]] bool is_chosen_by_block(const Statement& control) const {
    return !control.expression || control.is_constexpr ||
           plan_.is_known_to_block(*control.expression);
  }

  void ask_each_thread(const Statement& control) {
    const StatementWriter& writer = threads_->writer();
    threads_->add(writer.conditions().of_values(control));
    threads_->add(fmt::format("cuweld_chosen.of[cuweld_rank] = ({}) ? 1 : 0;\n",
                              writer.expressions().write(*own_expression(control))));
    end_thread_loop();
  }

  void write_split_branch(const Statement& choice, bool is_last) {
    ask_each_thread(choice);
    const bool only_returns =
        choice.body.size() == 1 && choice.body[0].kind == returns && choice.otherwise.empty();
    if (only_returns && groups_.size() == 1) {
      keep_threads("cuweld_chosen", false);
      return;
    }
    const std::string among = threads_of(groups_.back());
    text_ += "{\n";
    std::string others;
    if (!choice.otherwise.empty()) {
      // They are found now, since the first branch may use the flags again.
      others = threads_of(declare_group(among));
      text_ += fmt::format("const bool {0}_exist = {0}.keep(cuweld_chosen, false);\n", others);
    }
    const int chosen = open_group(among);
    keep_threads("cuweld_chosen", true);
    write_scope(choice.body, is_last);
    close_group(chosen);
    if (!choice.otherwise.empty()) {
      text_ += fmt::format("if ({}_exist) {{\n", others);
      const int rest = open_group(others);
      write_scope(choice.otherwise, is_last);
      close_group(rest);
      text_ += "}\n";
    }
    text_ += "}\n";
    if (contains_kind(choice, returns) && !is_last) {
      drop_returned();
    }
  }

  void write_test(const Statement& statement) {
    if (!is_chosen_by_block(statement)) {
      ask_each_thread(statement);
      keep_threads("cuweld_chosen", true);
    } else if (statement.expression) {
      text_ += conditions_.of_values(statement);
      text_ += fmt::format("if ({}) {{}} else goto cuweld_break_{};\n",
                           expressions_.write(*statement.expression), loops_.back());
    }
  }

  void write_loop(const Statement& statement, bool is_last) {
    const bool has_return = contains_kind(statement, returns);
    const int group = open_group(threads_of(groups_.back()));
    loops_.push_back(group);
    write_list(statement.start, false);
    text_ += "for (;;) {\n";
    if (!statement.is_do_loop) {
      write_test(statement);
    }
    write_scope(statement.body, false);
    text_ += fmt::format("cuweld_continue_{}:;\n", group);
    if (has_return) {
      drop_returned();
    }
    write_scope(statement.step, false);
    if (statement.is_do_loop) {
      write_test(statement);
    }
    text_ += fmt::format("}}\ncuweld_break_{}:;\n", group);
    loops_.pop_back();
    close_group(group);
    if (has_return && !is_last) {
      drop_returned();
    }
  }

  const Analysis& analysis_;
  const Plan& plan_;
  ExpressionWriter expressions_;
  Conditions conditions_;
  bool tells_index_;

  std::string text_;
  std::unique_ptr<ThreadLoop> threads_;
  /// The groups and the lifted loops around the place being written, by their numbers.
  std::vector<int> groups_;
  std::vector<int> loops_;
  int last_number_ = 0;
  int slot_arrays_ = 0;
  bool notes_returns_ = false;
};

}  // namespace

std::string write_blocks(const Analysis& analysis, bool tells_index) {
  return BlockWriter(analysis, tells_index).write();
}

}  // namespace cuweld::driver::loops
