// The screen between asking to join and being in: it waits, asks for passwords and about changed keys, and
// explains every failure.
#pragma once

#include "client/screens/online/online_session.hpp"

namespace perigee {

using NextScreen = std::function<ScreenPtr(App& app, SessionPtr session)>;

// The play screens for someone with a seat, and the viewer for someone without.
[[nodiscard]] ScreenPtr enter_match(App& app, SessionPtr session);

// `enter_match`, once the server has been asked for so many bots.
[[nodiscard]] NextScreen enter_with_bots(int bots);

// Takes a session in any state, so a screen whose session has failed or has changed its role leaves for
// this one. It gives way to `next` when there is a frame for the role or, for a browser, a welcome.
[[nodiscard]] ScreenPtr make_connecting(App& app, SessionPtr session, NextScreen next = enter_match,
                                        std::function<void(const Failure&)> on_failure = {});

}  // namespace perigee
