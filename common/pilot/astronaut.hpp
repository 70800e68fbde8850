// The skilled pilot of `jetpack`: fetches the load that it is best placed for, or else guards the pad.
#pragma once

#include "common/pilot/tactics.hpp"

namespace perigee::pilot {

[[nodiscard]] Input fly_jetpack(const Outlook& outlook, Objective objective, Routes& routes);

}  // namespace perigee::pilot
