#include "pgm.hpp"

#include <algorithm>
#include <fstream>
#include <iterator>
#include <stdexcept>

static int read_number(std::istream& file) {
  for (std::string comment; (file >> std::ws).peek() == '#';) std::getline(file, comment);
  int number = 0;
  file >> number;
  return number;
}

Picture read_pgm(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot open " + path);
  const bool is_pgm = file.get() == 'P' && file.get() == '5';
  Picture picture{read_number(file), read_number(file), {}};
  const int white = read_number(file);
  if (!is_pgm || picture.width <= 0 || picture.height <= 0 || white <= 0 || white > 255) {
    throw std::runtime_error(path + " is not a binary PGM file with 8 bits a pixel");
  }
  picture.pixels.assign(std::istreambuf_iterator<char>(file.ignore()), {});
  const size_t size = static_cast<size_t>(picture.width) * picture.height;
  if (picture.pixels.size() < size) throw std::runtime_error(path + " is cut short");
  picture.pixels.resize(size);
  for (std::uint8_t& pixel : picture.pixels)
    pixel = static_cast<std::uint8_t>(std::min(pixel * 255 / white, 255));
  return picture;
}

void write_pgm(const std::string& path, const Picture& picture) {
  std::ofstream file(path, std::ios::binary);
  file << "P5\n" << picture.width << ' ' << picture.height << "\n255\n";
  std::copy(
      picture.pixels.begin(), picture.pixels.end(), std::ostream_iterator<std::uint8_t>(file));
  if (!file.flush()) throw std::runtime_error("cannot write " + path);
}
