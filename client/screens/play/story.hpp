// The campaign's story.
#pragma once

#include "client/ui/ui.hpp"

namespace perigee {

// Chapters count from 1, and the one after the last is the ending. It leaves the footer free.
void show_chapter(Ui& ui, int chapter, double seconds_shown);

}  // namespace perigee
