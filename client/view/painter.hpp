// Puts a Canvas on the screen. This is the only part of the view that needs OpenGL.
#pragma once

#include <SFML/Graphics/Image.hpp>
#include <SFML/Graphics/RenderTarget.hpp>
#include <SFML/Graphics/Texture.hpp>

#include "client/view/canvas.hpp"

namespace perigee {

class Painter {
 public:
  // Throws if the graphics driver cannot hold the atlas.
  Painter();

  // Clears the target and draws the picture. A painter mirrors one canvas's glyphs, so it serves only that
  // one.
  void paint(Canvas& canvas, sf::RenderTarget& target);

  // For the window's title bar.
  [[nodiscard]] const sf::Image& icon() const { return icon_; }

 private:
  void upload_glyphs(Typeface& typeface);

  sf::Texture sprites_;
  sf::Texture glyphs_;
  sf::Image icon_;
};

}  // namespace perigee
