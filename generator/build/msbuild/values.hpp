#pragma once

#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

// The text that properties and metadata hold.
//
// As in MSBuild, it stays escaped until it is used, so %3B is a semicolon that parts no list. A
// property that has no value here leaves a gap, which is written as its own $(Name). That lets a
// note name $(OPENCV_DIR)\include, where MSBuild would go on with \include.
namespace cuweld::msbuild {

/// MSBuild's names are the same in any letter case.
struct NameOrder {
  using is_transparent = void;
  bool operator()(std::string_view a, std::string_view b) const;
};

bool is_same_name(std::string_view a, std::string_view b);

template <typename Value>
using ByName = std::map<std::string, Value, NameOrder>;
using Metadata = ByName<std::string>;

/// Empty if it is not set.
std::string value_of(const Metadata& metadata, std::string_view name);

/// Whether it is set to true, or to the 1 of older projects.
bool is_on(const Metadata& metadata, std::string_view name);

std::string escaped(std::string_view text);
std::string unescaped(std::string_view text);

/// The entries of a list, unescaped, without those that stand for inherited ones.
std::vector<std::string> list_of(std::string_view value);

/// The gap for an expression that could not be evaluated. There is a note of it already.
constexpr std::string_view unknown_gap = "$(?)";
constexpr std::string_view name_in_unknown_gap = "?";

/// No value may grow longer, so a property that doubles itself cannot fill the memory.
constexpr std::size_t longest_value = std::size_t{1} << 20;

/// The names in the text's gaps.
std::vector<std::string> gaps_in(std::string_view text);
std::string without_gaps(std::string_view text);

/// Whether Visual Studio or the toolkit gives this property a value, which depends on the machine.
bool is_set_by_installation(std::string_view name);
bool is_set_by_toolkit(std::string_view name);

/// A decimal or hexadecimal number.
std::optional<double> as_number(std::string_view text);
/// One to four numbers with dots between them. Empty for any other text.
std::vector<int> as_version(std::string_view text);

/// An expression that is wrong, or is beyond this reader. what() is a clause that says why.
class Unevaluable : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace cuweld::msbuild
