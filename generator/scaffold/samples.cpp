#include "scaffold/samples.hpp"

#include <algorithm>

#include "support/installation.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

fs::path samples_folder() { return data_folder("share/cuweld/samples"); }

}  // namespace

std::vector<Sample> list_samples() {
  std::vector<Sample> samples;
  for (const fs::directory_entry& entry : fs::directory_iterator(samples_folder())) {
    const std::string sentence = split(read_file(entry.path() / "README.md"), '\n').at(2);
    samples.push_back({entry.path().filename().string(), sentence.substr(0, sentence.rfind('.'))});
  }
  std::ranges::sort(samples, {}, &Sample::name);
  return samples;
}

FileSet read_sample(const std::string& name) {
  std::vector<std::string> names;
  for (const Sample& sample : list_samples()) {
    names.push_back(sample.name);
  }
  require_choice("sample", name, names);
  FileSet files;
  for (const fs::path& file : files_below(samples_folder() / name)) {
    files[file.generic_string()] = read_file(samples_folder() / name / file);
  }
  return files;
}

}  // namespace cuweld
