// Counts this thread's calls to operator new, which this test program replaces.
#pragma once

#include <cstddef>

namespace perigee {

[[nodiscard]] std::size_t allocations();

}  // namespace perigee
