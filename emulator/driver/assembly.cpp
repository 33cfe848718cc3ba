#include "driver/assembly.hpp"

#include <fmt/format.h>

#include <map>

#include "driver/assembly_text.hpp"
#include "support/error.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld::driver {
namespace {

struct Symbol {
  bool is_defined = false;
  bool is_global = false;
  bool is_weak = false;
  bool is_function = false;
};
using Symbols = std::map<std::string, Symbol, std::less<>>;

Symbols list_symbols(std::string_view text) {
  Symbols symbols;
  for_each_line(text, [&](const Line& line) {
    const auto operand = [&]() -> Symbol& { return symbols[std::string(line.operand)]; };
    if (line.is_label() && !line.operation.starts_with(".L")) {
      symbols[std::string(line.label())].is_defined = true;
    } else if (is_listed(line.operation, ".comm .set")) {
      operand().is_defined = true;
    } else if (is_listed(line.operation, ".globl .global .weak")) {
      operand().is_global = true;
      operand().is_weak = line.operation == ".weak";
    } else if (line.operation == ".type") {
      operand().is_function = line.text.find("function") != std::string_view::npos;
    }
  });
  std::erase_if(symbols, [](const auto& entry) { return !entry.second.is_defined; });
  return symbols;
}

/// The name of the group that a .section line puts its section in. Empty if there is none.
std::string_view comdat_group(const Line& line) {
  const std::size_t end =
      line.operation == ".section" ? line.text.find(",comdat") : std::string_view::npos;
  if (end == std::string_view::npos) {
    return {};
  }
  const std::size_t start = line.text.rfind(',', end - 1) + 1;
  return line.text.substr(start, end - start);
}

/// The last word of a variable's name, without namespaces or template arguments.
std::string plain_name(const std::string& symbol) {
  std::string name = demangled(symbol);
  name = name.substr(0, name.find_first_of("<["));
  return name.substr(name.rfind(':') + 1);
}

std::string hand_over_on_device(std::string_view device_copy) {
#ifdef __x86_64__
  return fmt::format(
      "\tpushq %rax\n\tleaq cuweld_on_device@TLSDESC(%rip), %rax\n"
      "\tcall *cuweld_on_device@TLSCALL(%rax)\n\tcmpb $0, %fs:(%rax)\n\tpopq %rax\n\tjne {}\n",
      device_copy);
#else
  throw Error(
      fmt::format("on this processor, the emulator cannot combine -rdc with __CUDA_ARCH__ ({})",
                  device_copy),
      "move the code that tests __CUDA_ARCH__ to a file that is compiled without -rdc");
#endif
}

/// KernelOf<...>::kernel, of cuweld/kernel.h.
bool describes_kernel(std::string_view symbol) {
  return symbol.starts_with("_ZN6cuweld8emulator8KernelOf");
}

/// The symbol, with a # before the number of each lambda, as in {lambda(int)#2}. clang calls a
/// lambda
/// $_2, and that is marked in the symbol itself, since CUB's names are too long to be demangled.
std::string with_numbers_marked(const std::string& symbol) {
  std::string marked;
  std::size_t copied = 0;
  for (std::size_t at = symbol.find("$_"); at != std::string::npos;
       at = symbol.find("$_", copied)) {
    // The digit before it is the length of the whole name.
    const int length = std::max(symbol[at - 1] - '0', 2);
    marked += fmt::format("{}#{}.", symbol.substr(copied, at - 1 - copied),
                          symbol.substr(at + 2, length - 2));
    copied = std::min(at + length, symbol.size());
  }
  return copied == 0 ? demangled(symbol) : marked + symbol.substr(copied);
}

/// The descriptions of kernels whose names differ only in the numbers of lambdas, in their order.
using KernelFamilies = std::map<std::string, std::map<std::vector<int>, std::string>>;

KernelFamilies kernel_families(const Symbols& symbols) {
  KernelFamilies families;
  for (const auto& [name, symbol] : symbols) {
    if (describes_kernel(name)) {
      std::string family;
      std::vector<int> numbers;
      for (const std::string& piece : split(with_numbers_marked(name), '#')) {
        numbers.push_back(leading_number(piece));
        family += piece.substr(std::min(piece.size(), piece.find_first_not_of("0123456789")));
      }
      if (!families[family].emplace(numbers, name).second) {
        families[name][{}] = name;
      }
    }
  }
  return families;
}

/// For each of the host's descriptions, the device's of the same kernel. A lambda that only one
/// side has changes the numbers of those after it, but not their order.
Renames pair_kernels(const Symbols& host, const Symbols& device) {
  KernelFamilies on_device = kernel_families(device);
  Renames pairs;
  for (const auto& [family, kernels] : kernel_families(host)) {
    auto partner = on_device[family].begin();
    for (const auto& [numbers, name] : kernels) {
      if (kernels.size() == on_device[family].size()) {
        pairs[name] = partner++->second;
      } else if (device.contains(name)) {
        pairs[name] = name;
      }
    }
  }
  return pairs;
}

/// Only the host's constructors run, but for those that complete the descriptions of kernels.
/// cuweld/kernel.h gives these their priority, which GCC writes with leading zeros.
bool is_programs_own_startup(std::string_view section) {
  return (section.starts_with(".init_array") || section.starts_with(".fini_array") ||
          section.starts_with(".ctors")) &&
         !is_listed(section, ".init_array.137 .init_array.00137");
}

/// Which symbols change their names, and on which side.
struct Renaming {
  Renames in_device;
  Renames host_definitions;
  Renames host_uses;
  Renames entries;
  /// Device variables that keep their names, for other files too.
  std::set<std::string, std::less<>> shared_variables;
  /// Private to the file, yet reached from the host's object.
  std::set<std::string, std::less<>> exported;
};

Renaming plan_renaming(const Sides& compiled, const std::set<std::string>& device_variables,
                       const std::string& tag, bool separable) {
  const Symbols host = list_symbols(compiled.host);
  const Symbols device = list_symbols(compiled.device);
  Renaming plan;
  // The host's descriptions of kernels have no code, so other files must not get to share them.
  for (const auto& [name, symbol] : host) {
    if (describes_kernel(name)) {
      plan.host_definitions[name] = plan.host_uses[name] = fmt::format("{}.host_{}", name, tag);
    }
  }
  for (const auto& [name, symbol] : device) {
    const std::string device_name = fmt::format("{}.device_{}", name, tag);
    const bool is_in_both = host.contains(name);
    const bool is_variable = !symbol.is_function && device_variables.contains(plain_name(name));
    if (is_variable && symbol.is_global) {
      plan.host_definitions[name] = fmt::format("{}.host_{}", name, tag);
      plan.shared_variables.insert(name);
    } else if (is_in_both && is_variable) {
      plan.in_device[name] = plan.host_uses[name] = device_name;
      plan.exported.insert(device_name);
    } else if (symbol.is_global && (is_in_both || symbol.is_weak)) {
      plan.in_device[name] = device_name;
      if (separable && is_in_both && symbol.is_function) {
        plan.entries[name] = device_name;
        plan.exported.insert(device_name);
      }
    }
  }
  for (const auto& [on_host, on_device] : pair_kernels(host, device)) {
    const std::string device_name = fmt::format("{}.device_{}", on_device, tag);
    plan.in_device[on_device] = plan.host_uses[on_host] = device_name;
    plan.exported.insert(device_name);
  }
  return plan;
}

std::string device_side(std::string_view text, const Renaming& plan, const std::string& tag) {
  std::string result;
  for_each_line(text, [&](const Line& line) {
    const auto new_name = plan.in_device.find(line.operand);
    const bool is_exported =
        new_name != plan.in_device.end() && plan.exported.contains(new_name->second);
    if (line.operation == ".section" && is_programs_own_startup(line.operand)) {
      result += "\t.section .data.cuweld_unused,\"aw\"\n";
    } else if (const std::string_view group = comdat_group(line); !group.empty()) {
      const std::size_t group_end = group.end() - line.text.begin();
      const bool is_shared = plan.shared_variables.contains(group);
      result += fmt::format("{}{}{}\n", line.text.substr(0, group_end),
                            is_shared ? "" : ".device_" + tag, line.text.substr(group_end));
    } else if (!(is_exported && is_listed(line.operation, ".local .weak")) &&
               !line.operation.starts_with(".addrsig")) {
      result += renamed(line, plan.in_device) + '\n';
    }
  });
  for (const std::string& name : plan.exported) {
    result += fmt::format("\t.globl {0}\n\t.hidden {0}\n", name);
  }
  return result;
}

std::string host_side(std::string_view text, const Renaming& plan) {
  std::string result;
  for_each_line(text, [&](const Line& line) {
    if (!line.operation.starts_with(".addrsig")) {
      result += renamed(line, line.defines() ? plan.host_definitions : plan.host_uses) + '\n';
    }
    if (const auto entry = line.is_label() ? plan.entries.find(line.label()) : plan.entries.end();
        entry != plan.entries.end()) {
      result += hand_over_on_device(entry->second);
    }
  });
  return result;
}

}  // namespace

std::string with_private_standard_library(const std::string& compiled, const std::string& tag) {
  static const Pattern in_standard_library("^_Z(?:NK?)?(?:S[tabsiod]|9__gnu_cxx)");
  Renames renames;
  for (const auto& [name, symbol] : list_symbols(compiled)) {
    if (symbol.is_function && symbol.is_weak && in_standard_library.find(name)) {
      renames[name] = fmt::format("{}.own_{}", name, tag);
    }
  }
  // Several constructors or destructors can share a group that is named after none of them.
  for_each_line(compiled, [&](const Line& line) {
    if (const std::string_view group = comdat_group(line);
        line.operand.starts_with(".text") && in_standard_library.find(group)) {
      renames[std::string(group)] = fmt::format("{}.own_{}", group, tag);
    }
  });
  std::string result;
  for_each_line(compiled, [&](const Line& line) {
    if (!line.operation.starts_with(".addrsig")) {
      result += renamed(line, renames) + '\n';
    }
  });
  return result;
}

Sides join_sides(const Sides& compiled, const std::set<std::string>& device_variables,
                 const std::string& tag, bool separable) {
  const Renaming plan = plan_renaming(compiled, device_variables, tag, separable);
  return {host_side(compiled.host, plan), device_side(compiled.device, plan, tag)};
}

}  // namespace cuweld::driver
