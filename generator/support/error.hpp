#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace cuweld {

/// A refusal that the user can act on: what is wrong, and what to do about it.
class Error : public std::runtime_error {
 public:
  Error(const std::string& cause, std::string fix)
      : std::runtime_error(cause), fix_(std::move(fix)) {}

  [[nodiscard]] const std::string& fix() const { return fix_; }

 private:
  std::string fix_;
};

}  // namespace cuweld
