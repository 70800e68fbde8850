#include "client/screens/menus/keyboard.hpp"

#include "client/screens/app.hpp"
#include "client/ui/text_field.hpp"

namespace perigee {
namespace {

constexpr int kColumns = 12;
constexpr std::array<std::u32string_view, 3> kLayouts{U"1234567890.:qwertyuiop-/asdfghjkl'?!zxcvbnm,#[]_",
                                                      U"1234567890.:QWERTYUIOP-/ASDFGHJKL'?!ZXCVBNM,#[]_",
                                                      U"@$%&*()+=;\"\\<>{}^~|`áàâäãåæçéèêëíîïñóôöøúüßłšžčř"};
constexpr Rect kBox = centred(kField.centre(), {798, 400});
constexpr Rect kFirstKey{kBox.x + 24, kBox.y + 88, 57, 52};
constexpr float kKeyGap = 6;
constexpr std::size_t kMaxTyped = 256;

class KeyboardScreen final : public Screen {
 public:
  KeyboardScreen(App& app, const std::string& text, bool secret)
      : Screen{app, {.cover = Cover::nothing}}, text_{to_utf32(text)}, secret_{secret} {}

  void present(Ui& ui) override {
    constexpr std::size_t kShown = 36;
    ui.paint([](Canvas& canvas) { canvas.panel(kBox, mix(theme::kSpace, theme::kRaised, 0.45F)); });
    const std::u32string tail = text_.substr(text_.size() - std::min(text_.size(), kShown));
    ui.text(to_utf8(secret_ ? std::u32string(tail.size(), U'•') : tail) + "_", {kFirstKey.x, kBox.y + 46},
            {.size = theme::kLarge, .max_width = kBox.width - 48});
    int index = 0;
    for (const char32_t character : kLayouts.at(layout_)) {
      const Rect key = below(beside(kFirstKey, index % kColumns, kKeyGap), index / kColumns, kKeyGap);
      if (ui.button(key, to_utf8({&character, 1}))) type(character);
      ++index;
    }
    const Rect wide{kFirstKey.x, below(kFirstKey, 4, kKeyGap).y, 145, kFirstKey.height};
    if (ui.button(wide, "More keys")) layout_ = (layout_ + 1) % kLayouts.size();
    if (ui.button(beside(wide, 1, kKeyGap), "Space")) type(U' ');
    if (ui.button(beside(wide, 2, kKeyGap), "Delete") && !text_.empty()) text_.pop_back();
    if (ui.button(beside(wide, 3, kKeyGap), "Cancel") || ui.back()) close();
    if (ui.button(beside(wide, 4, kKeyGap), "Done", {.primary = true})) finish();
  }

  [[nodiscard]] std::string title() const override { return "Keyboard"; }

 private:
  void type(char32_t character) {
    if (text_.size() < kMaxTyped) text_ += character;
  }

  void finish() {
    Devices& devices = app().devices;
    const auto press = [&devices](sf::Keyboard::Key key, bool ctrl) {
      devices.push({.type = Gesture::Type::press, .control = key_control(key), .ctrl = ctrl});
      // Stands for what the key itself types, which is dropped.
      devices.push({.type = Gesture::Type::text});
    };
    press(sf::Keyboard::A, true);
    press(sf::Keyboard::Backspace, false);
    for (const char32_t character : text_)
      devices.push({.type = Gesture::Type::text, .character = character});
    press(sf::Keyboard::Enter, false);
    close();
  }

  std::u32string text_;
  bool secret_;
  std::size_t layout_ = 0;
};

}  // namespace

ScreenPtr make_keyboard(App& app, const std::string& text, bool secret) {
  return std::make_unique<KeyboardScreen>(app, text, secret);
}

}  // namespace perigee
