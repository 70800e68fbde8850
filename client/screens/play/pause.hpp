// The menu over a match. It pauses the game for a player who is the only person in it.
#pragma once

#include "client/screens/online/online_session.hpp"

namespace perigee {

[[nodiscard]] ScreenPtr make_pause(App& app, SessionPtr session);

// Muting, votes to kick, and bots.
[[nodiscard]] ScreenPtr make_players(App& app, SessionPtr session);

// Closes the match's screen and all above it, after asking a host whose friends are playing.
void leave_match(App& app, const OnlineSession& session);

}  // namespace perigee
