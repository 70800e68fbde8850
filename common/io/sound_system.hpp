// The system's sound libraries print a dozen lines of their own when there is no device. These stop that,
// so that the program can say it once and plainly.
#pragma once

namespace perigee {

// Changes the environment, so call it on the main thread. A level that the user has set stands.
void quieten_openal();

// Loads ALSA if it is installed, which takes a moment.
void quieten_alsa();

}  // namespace perigee
