#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "filter.hpp"
#include "pgm.hpp"

template <typename In, typename Out>
static bool matches_cpu(const SeparableFilter& filter, int width, int height) {
  std::vector<In> pixels;
  for (int i = 0; i < width * height; ++i) pixels.push_back(static_cast<In>(i * 37 % 251));
  DeviceImage<In> in(width, height);
  DeviceImage<Out> direct(width, height), textured(width, height);
  in.upload(pixels);
  const Texture<In> texture(in);
  filter.apply(in, direct);
  filter.apply(texture, textured);
  const std::vector<Out> result = direct.download();

  const int taps = static_cast<int>(filter.taps().size());
  double worst = 0;
  for (int i = 0; i < width * height; ++i) {
    double expected = 0;
    for (int k = 0; k < taps * taps; ++k) {
      const int x = std::clamp(i % width + k % taps - taps / 2, 0, width - 1);
      const int y = std::clamp(i / width + k / taps - taps / 2, 0, height - 1);
      expected += filter.taps()[k % taps] * filter.taps()[k / taps] * pixels[y * width + x];
    }
    worst = std::max(worst, std::abs(result[i] - expected));
  }
  std::printf("%d taps on %d x %d: off by %g at most\n", taps, width, height, worst);
  return worst < (std::is_integral_v<Out> ? 0.501 : 0.001) && result == textured.download();
}

int main() {
  bool passes = true;
  for (const SeparableFilter& filter :
       {SeparableFilter({0.1f, 0.3f, 0.6f}), SeparableFilter::gaussian(3),
        SeparableFilter::gaussian(8)}) {
    passes &= matches_cpu<std::uint8_t, std::uint8_t>(filter, 261, 35);
    passes &= matches_cpu<std::uint8_t, float>(filter, 1, 1);
    passes &= matches_cpu<float, std::uint8_t>(filter, 5, 70);
    passes &= matches_cpu<float, float>(filter, 130, 17);
  }
  const Picture picture{3, 1, {'\n', ' ', 255}};
  write_pgm("test.pgm", picture);
  return passes && read_pgm("test.pgm").pixels == picture.pixels ? EXIT_SUCCESS : EXIT_FAILURE;
}
