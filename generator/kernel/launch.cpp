#include "kernel/launch.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

using Origin = KernelLaunch::Origin;

std::vector<std::string> integer_parameters(const KernelDeclaration& kernel, TypeFinder& types) {
  std::vector<std::string> names;
  for (const KernelParameter& parameter : kernel.parameters) {
    const std::string base = parameter.parts().base;
    if (!parameter.is_array() && base != kernel.type_parameter &&
        types.find(base).family == TypeFamily::integer) {
      names.push_back(parameter.name);
    }
  }
  return names;
}

/// Adds the names in a shape to the launch's extents. `owner` is where the shape was written.
void collect_extents(const Shape& shape, const std::string& owner, const KernelDeclaration& kernel,
                     const std::vector<std::string>& integers, KernelLaunch& launch) {
  for (const std::string& name : product_of(shape).names()) {
    if (has_item(integers, name)) {
      add_once(launch.extents, name);
    } else if (kernel.find(name) != nullptr) {
      throw Error(fmt::format("{} has the extent {}, which is not an integer", owner, name),
                  fmt::format("declare it as in: int {}", name));
    } else {
      throw Error(
          fmt::format("{} has the unknown extent {}: no parameter has that name", owner, name),
          "make it an integer parameter, or write a number; a macro or a constant cannot be an "
          "extent");
    }
  }
}

/// i, j, k and so on, without those that parameters have.
std::vector<std::string> free_indices(const KernelDeclaration& kernel, std::size_t count) {
  std::vector<std::string> names;
  for (std::string ending; names.size() < count; ending += "i") {
    for (const char letter : std::string_view("ijklmnpqrstuvw")) {
      const std::string name = letter + ending;
      if (names.size() < count && kernel.find(name) == nullptr) {
        names.push_back(name);
      }
    }
  }
  return names;
}

void read_over(const std::string& over, const KernelDeclaration& kernel, KernelLaunch& launch) {
  constexpr std::size_t most_indices = 15;
  const Tokens tokens(over);
  for (const Span item : tokens.items({0, tokens.size()})) {
    if (!tokens.is_word(item.first) || tokens[item.first + 1] != ":" || item.end < item.first + 3) {
      throw Error(fmt::format("'{}' in --over is not an index and its bound", tokens.text(item)),
                  "write it as in: --over i:m,j:n");
    }
    const std::string index(tokens[item.first].text);
    require_name(index);
    if (kernel.find(index) != nullptr || has_item(launch.indices, index)) {
      throw Error(
          fmt::format("the index {} has the name of a parameter or of another index", index),
          "give it another name in --over");
    }
    launch.indices.push_back(index);
    launch.bounds.push_back(Extent::read(tokens, {item.first + 2, item.end}));
  }
  if (launch.indices.empty() || launch.indices.size() > most_indices) {
    throw Error(fmt::format("--over takes 1 to {} indices", most_indices),
                "write it as in: --over i:m,j:n");
  }
  launch.origin = Origin::stated;
}

Shape guess_bounds(const std::vector<std::string>& integers) {
  struct Guess {
    std::string_view names;
    bool takes_all;
  };
  for (const Guess& guess :
       {Guess{"^(n|count|size|len|length|total)$", false},
        Guess{"^(width|height|depth|w|h|n?_?rows|n?_?col(umn)?s|n[xyz])$", true},
        Guess{"^n_|^num|_(count|size|len)$|^n[a-z]+s$", false}}) {
    Shape found;
    for (const std::string& name : integers) {
      if (matches(to_lower(name), guess.names) && (guess.takes_all || found.empty())) {
        found.emplace_back(name);
      }
    }
    if (!found.empty()) {
      return found;
    }
  }
  return {};
}

void require_reducible(const KernelParameter& result, const std::string& reduction,
                       TypeFinder& types) {
  const ValueType& type = types.find(result.parts().base);
  const bool is_ordered = type.family == TypeFamily::integer || type.family == TypeFamily::real ||
                          type.family == TypeFamily::half;
  const bool is_summed = type.family == TypeFamily::complex && reduction == "sum";
  if (result.parts().pointers != 1 || (!is_ordered && !is_summed)) {
    throw Error(
        fmt::format("--reduce {} cannot work on '{} {}'", reduction, result.type, result.name),
        "make the result an integer or a real number; a sum can be complex too");
  }
}

std::string choose_result(const KernelDeclaration& kernel, const std::string& reduction,
                          TypeFinder& types) {
  std::vector<std::string> written;
  for (const KernelParameter& parameter : kernel.parameters) {
    if (parameter.is_written()) {
      written.push_back(parameter.name);
    }
  }
  const std::string example = "write it as in: \"total(const float x[n], float sum[1], int n)\"";
  if (written.empty()) {
    throw Error("--reduce has no array to write its result to", example);
  }
  if (written.size() > 1) {
    throw Error(
        fmt::format("--reduce writes one array, and {} are not const", fmt::join(written, " and ")),
        "make all but the result const");
  }
  if (shape_text(kernel.find(written[0])->shape) != "[1]") {
    throw Error(
        fmt::format("the result of --reduce must have the shape [1], and {} does not", written[0]),
        example);
  }
  for (const std::string& version : kernel.versions()) {
    const std::vector<KernelParameter> parameters = kernel.parameters_for(version);
    require_reducible(*std::ranges::find(parameters, written[0], &KernelParameter::name), reduction,
                      types);
  }
  return written[0];
}

/// Null if the launch has to be guessed.
const KernelParameter* array_to_follow(const KernelDeclaration& kernel,
                                       const KernelLaunch& launch) {
  for (const KernelParameter& parameter : kernel.parameters) {
    const bool fits = launch.result.empty() ? parameter.is_written() : !parameter.is_written();
    if (fits && !parameter.shape.empty()) {
      return &parameter;
    }
  }
  if (!launch.result.empty()) {
    throw Error("--reduce has no shape to run over",
                "give an input its shape, as in const float x[n], or add --over i:n");
  }
  if (kernel.has_shapes() &&
      std::ranges::none_of(kernel.parameters, &KernelParameter::is_written)) {
    throw Error(fmt::format("{} has no array to write: every one is const", kernel.name),
                "remove const from the array that gets the result, or add --over i:n");
  }
  return nullptr;
}

std::string describe_guess(const KernelDeclaration& kernel, const KernelLaunch& launch) {
  const std::string advice =
      "To state it, give each array its shape, as in float c[m][n], or add --over i:m,j:n\n";
  if (launch.bounds.empty()) {
    return fmt::format(
        "Launch: one thread. That is a guess: no parameter of {} looks like a count.\n{}",
        kernel.name, advice);
  }
  return fmt::format(
      "Launch: one thread for each {} < {}. That is a guess from the parameters' names.\n{}",
      launch.indices[0], product_of(launch.bounds).text(), advice);
}

}  // namespace

KernelLaunch choose_launch(const KernelDeclaration& kernel, const std::string& over,
                           const std::string& reduction, TypeFinder& types) {
  const std::vector<std::string> integers = integer_parameters(kernel, types);
  KernelLaunch launch;
  for (const KernelParameter& parameter : kernel.parameters) {
    collect_extents(parameter.shape, parameter.name + shape_text(parameter.shape), kernel, integers,
                    launch);
  }
  if (!reduction.empty()) {
    launch.reduction = reduction;
    launch.result = choose_result(kernel, reduction, types);
  }
  if (!over.empty()) {
    read_over(over, kernel, launch);
  } else if (const KernelParameter* const array = array_to_follow(kernel, launch)) {
    launch.origin = Origin::shape;
    launch.array = array->name;
    launch.bounds = array->shape;
    launch.indices = free_indices(kernel, array->shape.size());
  } else {
    launch.bounds = guess_bounds(integers);
    launch.indices = {"i"};
    while (kernel.find(launch.indices[0]) != nullptr) {
      launch.indices[0] += "_";
    }
  }
  collect_extents(launch.bounds, "--over", kernel, integers, launch);
  return launch;
}

std::string wide_type_for(const Extent& extent, const KernelDeclaration& kernel,
                          TypeFinder& types) {
  for (const std::string& name : extent.names()) {
    const NumberType& number = *types.find(kernel.find(name)->parts().base).number;
    if (number.is_unsigned() && number.bytes == 8) {
      return "size_t";
    }
  }
  return "int64_t";
}

int elements_per_thread(const KernelDeclaration& kernel, const KernelLaunch& launch, bool has_loop,
                        TypeFinder& types) {
  // An element that takes long is better spread over as many threads as there can be.
  if (has_loop || launch.origin == Origin::guessed) {
    return 1;
  }
  if (!launch.reduction.empty()) {
    return 8;
  }
  const KernelParameter* const array = kernel.find(launch.array);
  if (array == nullptr || !kernel.types.empty()) {
    return 4;
  }
  // Measured on an H100: a thread needs 16 bytes in flight, and gains little from more than 32.
  const int bytes = types.find(array->parts().base).bytes;
  if (bytes == 0 || bytes > 8) {
    return 2;
  }
  return std::max(4, 16 / bytes);
}

std::string describe_launch(const KernelDeclaration& kernel, const KernelLaunch& launch,
                            int per_thread) {
  if (launch.origin == Origin::guessed) {
    return describe_guess(kernel, launch);
  }
  std::vector<std::string> ranges;
  ranges.reserve(launch.bounds.size());
  for (std::size_t axis = 0; axis < launch.bounds.size(); ++axis) {
    ranges.push_back(fmt::format("{} < {}", launch.indices[axis], launch.bounds[axis].text()));
  }
  const std::string what = launch.reduction.empty()
                               ? ""
                               : fmt::format("{}[0] is the {} ", launch.result, launch.reduction);
  const std::string source = launch.array.empty() ? ""
                                                  : fmt::format(", the shape of {}{}", launch.array,
                                                                shape_text(launch.bounds));
  return fmt::format("Launch: {}over {}{}; each thread does {}\n", what, fmt::join(ranges, " and "),
                     source, counted(per_thread, "element"));
}

}  // namespace cuweld
