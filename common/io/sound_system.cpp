#include "common/io/sound_system.hpp"

#include <dlfcn.h>

#include <cstdlib>

namespace perigee {
namespace {

void ignore_alsa_error(const char* /*file*/, int /*line*/, const char* /*function*/, int /*error*/,
                       const char* /*format*/, ...) {}

}  // namespace

void quieten_openal() { setenv("ALSOFT_LOGLEVEL", "0", 0); }

// OpenAL loads ALSA by name too, so neither makes it a dependency.
void quieten_alsa() {
  void* alsa = dlopen("libasound.so.2", RTLD_LAZY);
  void* set_handler = alsa != nullptr ? dlsym(alsa, "snd_lib_error_set_handler") : nullptr;
  if (set_handler == nullptr) return;
  reinterpret_cast<int (*)(decltype(&ignore_alsa_error))>(set_handler)(ignore_alsa_error);
}

}  // namespace perigee
