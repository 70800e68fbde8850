// The players of a world as a table.
#pragma once

#include "client/screens/online/chat.hpp"
#include "client/ui/table.hpp"

namespace perigee {

// Best first.
[[nodiscard]] std::vector<Player> by_score(const World& world);

// Number, name, a note such as "Bot", then score, kills, accuracy and deaths. Its rows are sized so that all
// of `players` fit in `height`.
[[nodiscard]] Table score_table(std::size_t players, float height);
[[nodiscard]] TableRow score_row(const Player& player, const ChatLog* chat = nullptr);
constexpr std::size_t kNoteColumn = 2;

// In the middle of the field, as while the Scoreboard key is held.
void show_scoreboard(Ui& ui, const World& world, Seat own_seat, const std::string& heading,
                     const ChatLog* chat = nullptr);

}  // namespace perigee
