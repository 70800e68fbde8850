#include "client/input/bindings.hpp"

#include <algorithm>

namespace perigee {
namespace {

using Keys = sf::Keyboard;
using Pad = sf::Joystick;

constexpr std::array<Control, kControlsPerAction> direction(Keys::Key arrow, Keys::Key letter,
                                                            Pad::Axis stick, Pad::Axis hat, int sign) {
  return {key_control(arrow), key_control(letter), pad_axis(stick, sign), pad_axis(hat, sign)};
}

constexpr std::array<ActionInfo, kActionCount> kActions{{
    {Action::left, "left", "Left", direction(Keys::Left, Keys::A, Pad::X, Pad::PovX, -1)},
    {Action::right, "right", "Right", direction(Keys::Right, Keys::D, Pad::X, Pad::PovX, 1)},
    {Action::up, "up", "Up", direction(Keys::Up, Keys::W, Pad::Y, Pad::PovY, -1)},
    {Action::down, "down", "Down", direction(Keys::Down, Keys::S, Pad::Y, Pad::PovY, 1)},
    {Action::fire,
     "fire",
     "Fire",
     {key_control(Keys::Space), mouse_control(sf::Mouse::Left), pad_button(0), pad_button(5)}},
    {Action::thrust,
     "thrust",
     "Thrust, drive",
     {{{}, mouse_control(sf::Mouse::Right), pad_button(1), pad_button(4)}}},
    {Action::pause, "pause", "Pause", {{key_control(Keys::P), key_control(Keys::Pause), pad_button(6)}}},
    {Action::menu,
     "menu",
     "Menu",
     {{key_control(Keys::Escape), mouse_control(sf::Mouse::Middle), pad_button(7)}}},
    {Action::chat, "chat", "Chat", {{key_control(Keys::T), {}, pad_button(2)}}},
    {Action::scores, "scores", "Scoreboard", {{key_control(Keys::Tab), {}, pad_button(3)}}},
    {Action::network, "network", "Network graph", {key_control(Keys::F3)}},
    {Action::full_screen, "full_screen", "Full screen", {key_control(Keys::F11)}},
}};

}  // namespace

const std::array<ActionInfo, kActionCount>& all_actions() { return kActions; }

Bindings::Bindings() { std::ranges::transform(kActions, slots_.begin(), &ActionInfo::defaults); }

std::optional<Action> Bindings::action_of(Control control) const {
  if (control.device == Device::none) return std::nullopt;
  for (const ActionInfo& info : kActions) {
    if (std::ranges::count(of(info.action), control) > 0) return info.action;
  }
  return std::nullopt;
}

void Bindings::bind(Action action, std::size_t slot, Control control) {
  for (Slots& slots : slots_) std::ranges::replace(slots, control, Control{});
  slots_[static_cast<std::size_t>(action)].at(slot) = control;
}

std::string Bindings::hint(Action action, Device device) const {
  // Someone at the mouse has the keyboard at hand too, and it is the one with a key for everything.
  const bool mouse_action = action == Action::fire || action == Action::thrust;
  const Device wanted = device == Device::mouse && !mouse_action ? Device::keyboard : device;
  const Slots& slots = of(action);
  const auto* found = std::ranges::find(slots, wanted, &Control::device);
  if (found == slots.end())
    found = std::ranges::find_if(slots, [](Control bound) { return bound != Control{}; });
  return found != slots.end() ? control_name(*found) : "Not bound";
}

}  // namespace perigee
