// The skilled pilot of `jetpack`: fetches the load that it is best placed for, or else guards the pad.
#pragma once

#include "common/pilot/tactics.hpp"

namespace perigee::pilot {

// `errand` is the item that it was going for, and is brought up to date.
[[nodiscard]] Input fly_jetpack(const Outlook& outlook, Objective objective, ActorId& errand, Routes& routes);

}  // namespace perigee::pilot
