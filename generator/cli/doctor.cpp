#include "diagnose/doctor.hpp"

#include "cli/commands.hpp"
#include "diagnose/report.hpp"
#include "scaffold/jinja.hpp"
#include "support/terminal.hpp"

namespace cuweld {

Action define_doctor(CLI::App& command) {
  CLI::Option* json = add_json(command);
  return [=] {
    const Health health =
        examine_machine(describe_python, [&](const std::string& what, const std::string& seen) {
          print_result(*json ? "" : fmt::format("{:<20}{}\n", what, seen));
        });
    nlohmann::ordered_json report = to_json(health.findings);
    for (const auto& [what, seen] : health.facts) {
      report["facts"].push_back({{"name", what}, {"value", seen}});
    }
    const std::string verdict =
        has_error(health.findings) ? "" : "Nothing needs repair. Next: cuweld new my-project\n";
    print_result(*json ? to_text(report) : "\n" + as_explanations(health.findings, {}) + verdict);
    return has_error(health.findings) ? 1 : 0;
  };
}

}  // namespace cuweld
