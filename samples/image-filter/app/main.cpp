#include <cstdio>
#include <cstdlib>

#include "filter.hpp"
#include "pgm.hpp"

static Picture rings_and_squares() {
  Picture picture{256, 128, {}};
  for (int y = -64; y < 64; ++y) {
    for (int x = -64; x < 192; ++x) {
      const int band = x < 64 ? (x * x + y * y) / 400 : x / 16 + (y + 64) / 16;
      picture.pixels.push_back(band % 2 == 0 ? 235 : 20);
    }
  }
  return picture;
}

int main(int argc, char** argv) try {
  if (argc != 1 && argc != 3) throw std::invalid_argument("usage: image-filter [IN.pgm OUT.pgm]");
  Picture picture = argc == 3 ? read_pgm(argv[1]) : rings_and_squares();
  if (argc == 1) write_pgm("rings.pgm", picture);

  DeviceImage<std::uint8_t> in(picture.width, picture.height), out(picture.width, picture.height);
  in.upload(picture.pixels);
  SeparableFilter::gaussian(8).apply(in, out);
  picture.pixels = out.download();

  const char* path = argc == 3 ? argv[2] : "rings-blurred.pgm";
  write_pgm(path, picture);
  std::printf("Wrote %s, %d x %d\n", path, picture.width, picture.height);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return EXIT_FAILURE;
}
