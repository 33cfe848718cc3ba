#include "source/global_names.hpp"

#include "support/files.hpp"
#include "support/installation.hpp"
#include "support/text.hpp"

namespace cuweld {

bool is_global_name(const std::string& identifier) {
  static const std::string names = read_file(data_folder("share/cuweld") / "global-names.txt");
  return contains(names, "\n" + identifier + "\n");
}

}  // namespace cuweld
