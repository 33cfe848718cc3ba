#pragma once

#include <cstdint>
#include <string>
#include <vector>

struct Picture {
  int width = 0, height = 0;
  std::vector<std::uint8_t> pixels;
};

// Binary PGM (P5) with up to 256 levels.
Picture read_pgm(const std::string& path);
void write_pgm(const std::string& path, const Picture& picture);
