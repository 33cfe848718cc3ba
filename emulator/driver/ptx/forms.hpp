#pragma once

#include <span>
#include <string_view>

namespace cuweld::driver::ptx {

/// One way to write an instruction, and the function of cuweld/ptx.h that does its work.
struct Form {
  /// The opcode and its modifiers, which PTX takes in any order but for the types:
  ///   lo|hi   one of these; the function gets it as a template argument, as it does every type
  ///   sync    this very word, which the function does not get
  ///   [sat]   one of these or none; the function gets it, or dot_none
  ///   ~nc     one of these or none, which makes no difference here
  /// A word in capitals stands for the choices of a Vocabulary.
  std::string_view syntax;
  /// A letter for each argument. What it writes comes first:
  ///   d  a register          p  a register, or a pair as in d|p
  ///   D  a vector            e  a register with a selector, as in d.b1
  /// and then what it reads:
  ///   a  a value             m  an address, as in [a + 4]
  ///   A  a vector            v  a value with a selector
  ///   q  a predicate
  ///   x  a value that may be left out, and makes no difference here
  /// A vector may be a single value. The length of a D is the last template argument.
  /// The policy that .L2::cache_hint adds at the end has no letter.
  std::string_view arguments;
  std::string_view function;
};

struct Vocabulary {
  std::string_view name;
  std::string_view choices;
};

std::span<const Form> all_forms();
std::span<const Vocabulary> all_vocabularies();

}  // namespace cuweld::driver::ptx
