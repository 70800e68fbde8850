// Which controls do what. A control has one action at most.
#pragma once

#include <array>

#include "client/input/control.hpp"

namespace perigee {

enum class Action : std::uint8_t {
  left,
  right,
  up,
  down,
  fire,    // In menus, also accepts.
  thrust,  // In menus, a pad's goes back.
  pause,
  menu,
  chat,
  scores,
  network,
  full_screen,
  count,
};

constexpr auto kActionCount = static_cast<std::size_t>(Action::count);
constexpr std::size_t kControlsPerAction = 4;

struct ActionInfo {
  Action action;
  std::string_view key;  // In the settings file.
  std::string_view label;
  std::array<Control, kControlsPerAction> defaults;
};

[[nodiscard]] const std::array<ActionInfo, kActionCount>& all_actions();

class Bindings {
 public:
  using Slots = std::array<Control, kControlsPerAction>;

  Bindings();

  [[nodiscard]] const Slots& of(Action action) const { return slots_[static_cast<std::size_t>(action)]; }
  [[nodiscard]] std::optional<Action> action_of(Control control) const;

  // Takes the control from wherever else it was. No control empties the slot.
  void bind(Action action, std::size_t slot, Control control);

  // The name of the action's first control on that device, or else on any, for hints.
  [[nodiscard]] std::string hint(Action action, Device device) const;

  friend bool operator==(const Bindings&, const Bindings&) = default;

 private:
  std::array<Slots, kActionCount> slots_;
};

}  // namespace perigee
