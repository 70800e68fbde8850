#include "client/assets/embedded.hpp"

// Defines `name()`, which returns the bytes that the assembler copied in from `path`.
// clang-format off
#define PERIGEE_EMBED(name, path)                 \
  asm(".pushsection .rodata\n"                    \
      #name "_begin: .incbin \"" path "\"\n"      \
      #name "_end: .popsection\n");               \
  extern "C" const char name##_begin[];           \
  extern "C" const char name##_end[];             \
  std::string_view name() { return {+name##_begin, +name##_end}; }
// clang-format on

namespace perigee {

PERIGEE_EMBED(atlas_png, ATLAS)
PERIGEE_EMBED(regular_font, REGULAR_FONT)
PERIGEE_EMBED(bold_font, BOLD_FONT)
PERIGEE_EMBED(font_licence, FONT_LICENCE)

}  // namespace perigee
