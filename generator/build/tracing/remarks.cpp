#include "build/tracing/remarks.hpp"

#include <fmt/format.h>

#include <fstream>

#include "build/tracing/trace_log.hpp"
#include "support/environment.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

/// The subjects go between the braces.
const std::map<Remark, std::string_view>& remark_sentences() {
  static const std::map<Remark, std::string_view> sentences = {
      {Remark::make_failed, "make did not finish in {}"},
      {Remark::command_failed, "commands failed while make was traced, and were passed over: {}"},
      {Remark::compiles_nothing,
       "make compiles nothing in {}; to read another goal, pass .DEFAULT_GOAL=NAME"},
      {Remark::other_makefile, "no file is called Makefile, so the build was read from {}"},
      {Remark::other_goal, "make's default goal links nothing, so these goals were read: {}"},
      {Remark::twin_folder, "passed over, as a second configuration of the same build: {}"},
      {Remark::spaces_for_tabs,
       "make refuses recipes that begin with spaces, so these were read as if they had tabs: {}"},
      {Remark::sdk_makefile,
       "the old CUDA SDK's {} is not there; cuweld's own rules took its place, and build what the "
       "Makefile's variables name"},
      {Remark::absent_makefile,
       "these included Makefiles are not there, so any flags of theirs are missing: {}"},
      {Remark::waived_demand,
       "the Makefile would not build on this machine, and was read as if it would: {}"},
      {Remark::assumed_variable,
       "the Makefile demands a value, and was read with {}; to choose another, pass VAR=value"},
      {Remark::assumed_gpu,
       "the Makefile asks {} about the GPU, and was told of one with compute capability 7.5"},
      {Remark::renamed_package, "pkg-config was asked for {}"},
      {Remark::absent_package,
       "pkg-config does not know {}, so those flags are missing; install what is needed, and adopt "
       "again"},
      {Remark::authors_folder, "these folders of another machine were taken for this tree: {}"},
      {Remark::absent_input, "left out, as a file that it is made from is not there: {}"},
      {Remark::absent_library, "these libraries are not there, and are linked by name instead: {}"},
      {Remark::unused_library,
       "these libraries are no longer linked, as no file includes a header of theirs: {}"},
      {Remark::moved_source,
       "these sources are not where the Makefile says, and were found by their names: {}"},
      {Remark::object_from_source,
       "no rule makes these objects from the source of the same name, but the new build does: {}"},
      {Remark::unknown_language, "left out, as it is in no language that cuweld knows: {}"},
      {Remark::unused_output,
       "nothing is linked from these files, so the steps that make them were not carried over: {}"},
      {Remark::renamed_for_test,
       "the Makefile's tests build a program again with other flags, so it is a target of its own: "
       "{}"},
      {Remark::test_not_carried,
       "a CTest test only runs a program and looks at its exit status, so these commands of the "
       "Makefile's tests were not carried over: {}"},
      {Remark::goal_not_carried, "these goals stay in the Makefile only: {}"},
  };
  return sentences;
}

}  // namespace

void Remarks::add(Remark kind, const std::string& subject) {
  if (seen_.emplace(kind, subject).second) {
    subjects_[kind].push_back(subject);
  }
}

void Remarks::add_written(std::string_view lines) {
  for (const Match& line : pattern(R"((?m)^(\d{1,2}) (.*))").find_all(lines)) {
    const auto kind = static_cast<Remark>(leading_number(line.view(1)));
    if (remark_sentences().contains(kind)) {
      add(kind, std::string(trim(line.view(2))));
    }
  }
}

std::vector<std::string> Remarks::notes() const {
  std::vector<std::string> notes;
  notes.reserve(subjects_.size());
  for (const auto& [kind, subjects] : subjects_) {
    notes.push_back(replace_all(remark_sentences().at(kind), "{}", first_few(subjects)));
  }
  return notes;
}

void remark(Remark kind, const std::string& subject) {
  std::ofstream(environment_variable(log_variable).append(remarks_ending), std::ios::app)
      << fmt::format("{} {}\n", static_cast<int>(kind), subject);
}

std::string remark_in_makefile(Remark kind) {
  return fmt::format("$(file >>$({}){},{} ", log_variable, remarks_ending, static_cast<int>(kind));
}

}  // namespace cuweld
