// The widgets for choosing a game, which the title and the form for a new match share.
#pragma once

#include "client/profile/settings.hpp"
#include "client/ui/ui.hpp"

namespace perigee {

// Mode, difficulty and bots, in three rows from `first` down.
void present_game_choices(Ui& ui, Rect first, Settings& settings);

// A moving picture of the mode, with a sentence on it beneath.
void show_mode(Ui& ui, Rect picture, Mode mode, double seconds);

}  // namespace perigee
