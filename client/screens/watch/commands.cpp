#include "client/screens/watch/commands.hpp"

#include "client/ui/table.hpp"

namespace perigee {
namespace {

using Keys = sf::Keyboard;
using View = Viewing::View;

constexpr double kSkipSeconds = 5;

struct Command {
  std::array<Control, 3> controls;
  void (*act)(Viewing&);
};

void follow_neighbour(Viewing& viewing, int direction) {
  viewing.follow(neighbour(viewing.world(), viewing.subject(), direction));
}

// The pad's buttons are numbered as on an Xbox pad.
constexpr auto kCommands = std::to_array<Command>({
    {{key_control(Keys::Space), key_control(Keys::P), pad_button(0)},
     [](Viewing& it) { it.timeline.toggle_pause(); }},
    {{key_control(Keys::Comma)}, [](Viewing& it) { it.timeline.step(-1); }},
    {{key_control(Keys::Period)}, [](Viewing& it) { it.timeline.step(1); }},
    {{key_control(Keys::PageUp), pad_button(4)}, [](Viewing& it) { it.timeline.jump_to_mark(-1); }},
    {{key_control(Keys::PageDown), pad_button(5)}, [](Viewing& it) { it.timeline.jump_to_mark(1); }},
    {{key_control(Keys::Home)}, [](Viewing& it) { it.timeline.seek(0); }},
    {{key_control(Keys::End), key_control(Keys::L), pad_button(6)},
     [](Viewing& it) { it.timeline.seek(static_cast<double>(it.timeline.source().end())); }},
    {{key_control(Keys::C), pad_button(1)},
     [](Viewing& it) { it.choose(it.view() == View::director ? View::whole_field : View::director); }},
    {{pad_button(3)}, [](Viewing& it) { follow_neighbour(it, 1); }},
});

bool take_direction(Nav nav, Viewing& viewing) {
  Timeline& timeline = viewing.timeline;
  const int direction = nav == Nav::left || nav == Nav::down || nav == Nav::previous ? -1 : 1;
  if (nav == Nav::up || nav == Nav::down) {
    timeline.change_speed(direction);
  } else if (nav == Nav::next || nav == Nav::previous) {
    follow_neighbour(viewing, direction);
  } else if (nav != Nav::left && nav != Nav::right) {
    return false;
  } else if (timeline.paused()) {
    timeline.step(direction);
  } else {
    timeline.skip(direction * kSkipSeconds);
  }
  return true;
}

}  // namespace

void take_viewer_command(Ui& ui, Viewing& viewing) {
  if (take_direction(ui.nav(), viewing)) return ui.take();
  for (const Command& command : kCommands) {
    if (std::ranges::any_of(command.controls, [&ui](Control control) { return ui.pressed(control); }))
      return command.act(viewing);
  }
  for (Seat seat = 0; seat < 9; ++seat) {
    if (ui.pressed(key_control(static_cast<Keys::Key>(Keys::Num1 + seat)))) viewing.follow(seat);
  }
}

void show_viewer_commands(Ui& ui, Rect area) {
  constexpr auto kRows = std::to_array<std::array<const char*, 3>>({
      {"Pause", "Space", "A"},
      {"Skip 5 s; step when paused", "Left, Right", "Left, Right"},
      {"Speed", "Up, Down", "Up, Down"},
      {"Previous or next mark", "Page Up, Page Down", "LB, RB"},
      {"Start", "Home", ""},
      {"Back to live", "End or L", "Back"},
      {"Director or whole field", "C", "B"},
      {"Follow a player", "Tab, 1 to 9", "Y"},
      {"Zoom and look around", "Wheel, drag", ""},
      {"Hide the panels", "H", ""},
  });
  std::vector<TableRow> rows;
  rows.reserve(kRows.size());
  for (const auto& [what, keys, pad] : kRows) rows.push_back({{what, theme::kMuted}, {keys}, {pad}});
  Table{.columns = {{""}, {"Keys and mouse", 196}, {"Pad", 112}},
        .selectable = false,
        .row_height = 32,
        .text_size = 18}
      .show(ui, area, rows);
}

std::string viewer_hints(const App& app, bool live_match) {
  const bool pad = app.devices.last_used() == Device::pad;
  const std::string chat = live_match ? " · " + app.hint(Action::chat) + " chat" : "";
  return pad ? "A pause · Left, Right skip · Up, Down speed · LB, RB marks · B camera · Y next player" +
                   chat + " · Start menu"
             : "Space pause · Left, Right skip · Up, Down speed · C camera · Tab next player · H hide "
               "panels" +
                   chat;
}

}  // namespace perigee
