#include "client/view/painter.hpp"

#include <stdexcept>

#include "client/assets/embedded.hpp"

namespace perigee {
namespace {

std::vector<std::uint8_t> premultiplied_pixels(const sf::Image& image) {
  const std::span source{image.getPixelsPtr(), std::size_t{image.getSize().x} * image.getSize().y * 4};
  std::vector<std::uint8_t> pixels{source.begin(), source.end()};
  for (auto pixel = pixels.begin(); pixel != pixels.end(); pixel += 4) {
    if (pixel[3] == 255) continue;
    for (int channel = 0; channel < 3; ++channel)
      pixel[channel] = static_cast<std::uint8_t>(pixel[channel] * pixel[3] / 255);
  }
  return pixels;
}

}  // namespace

Painter::Painter() {
  sf::Image atlas;
  if (!atlas.loadFromMemory(atlas_png().data(), atlas_png().size()) ||
      !sprites_.create(atlas.getSize().x, atlas.getSize().y) ||
      !glyphs_.create(Typeface::kSheetWidth, Typeface::kSheetHeight)) {
    throw std::runtime_error{"The graphics driver cannot hold a 4096x4096 texture. Try updating it."};
  }
  sprites_.update(premultiplied_pixels(atlas).data());
  sprites_.setSmooth(true);
  sprites_.generateMipmap();

  const auto [x, y, width, height] = region_of(Sprite::icon).texels;
  icon_.create(static_cast<unsigned>(width), static_cast<unsigned>(height));
  icon_.copy(atlas, 0, 0, sf::IntRect{sf::FloatRect{x, y, width, height}});
}

void Painter::upload_glyphs(Typeface& typeface) {
  constexpr unsigned kWidth = Typeface::kSheetWidth;
  const auto first_row = static_cast<unsigned>(typeface.take_first_changed_row());
  if (first_row * kWidth >= typeface.sheet().size()) return;
  const auto coverage = typeface.sheet().subspan(first_row * kWidth);
  std::vector<std::uint32_t> white(coverage.size());
  std::ranges::transform(coverage, white.begin(), [](std::uint32_t alpha) { return alpha * 0x01010101U; });
  glyphs_.update(reinterpret_cast<const sf::Uint8*>(white.data()), kWidth,
                 static_cast<unsigned>(coverage.size() / kWidth), 0, first_row);
}

void Painter::paint(Canvas& canvas, sf::RenderTarget& target) {
  upload_glyphs(canvas.typeface());
  target.clear();
  const sf::Vector2f window{target.getSize()};
  sf::RenderStates states{sf::BlendMode{sf::BlendMode::One, sf::BlendMode::OneMinusSrcAlpha}};
  for (const Batch& batch : canvas.batches()) {
    const auto [x, y, width, height] = batch.clip;
    if (batch.count == 0 || width <= 0 || height <= 0) continue;
    sf::View view{{x, y, width, height}};
    view.setViewport({x / window.x, y / window.y, width / window.x, height / window.y});
    target.setView(view);
    const sf::Texture* sheet = batch.sheet == Sheet::sprites ? &sprites_ : &glyphs_;
    states.texture = batch.sheet == Sheet::none ? nullptr : sheet;
    target.draw(&canvas.vertices()[batch.first], batch.count, sf::Triangles, states);
  }
}

}  // namespace perigee
