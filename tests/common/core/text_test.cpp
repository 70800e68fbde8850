#include "common/core/text.hpp"

#include <gtest/gtest.h>

namespace perigee {
namespace {

std::string name(std::string_view text) { return clean_text(text, kMaxNameLength).value(); }

TEST(Text, KeepsAccentsAndCyrillic) {
  EXPECT_EQ(name("Zoë Łukasz"), "Zoë Łukasz");
  EXPECT_EQ(name("Юрий"), "Юрий");
}

TEST(Text, ComposesAccents) {
  EXPECT_EQ(name("Zoe\u0308"), "Zoë");
  EXPECT_EQ(name("Zoe\a\u0308"), "Zoë");
}

TEST(Text, DropsControlDirectionAndInvisibleCharacters) {
  EXPECT_EQ(name("\x1b[31mred\a"), "[31mred");
  EXPECT_EQ(name("a\u200bc\u202ee\u202c\ufeff\u00ad\u3164"), "ace");
  EXPECT_EQ(name(std::string_view{"a\0b", 3}), "ab");
}

TEST(Text, FoldsAndTrimsSpaces) { EXPECT_EQ(name(" \u00a0red \t\r\n\u2800 five\u3000"), "red five"); }

TEST(Text, CutsAtWholeCharacters) { EXPECT_EQ(clean_text("ЮЮЮ Ю", 4), "ЮЮЮ"); }

TEST(Text, LimitsStackedMarks) { EXPECT_EQ(name("x\u0300\u0300\u0300\u0300\u0300"), "x\u0300\u0300\u0300"); }

TEST(Text, RefusesInvalidUtf8) {
  for (const char* bad : {"\xff", "a\xc3", "\xc0\xaf", "\xed\xa0\x80"})
    EXPECT_FALSE(clean_text(bad, 9)) << bad;
}

TEST(Text, FoldingIgnoresCaseAndWidth) {
  EXPECT_EQ(fold_text("ЮРИЙ Ａce"), fold_text("юрий ACE"));
  EXPECT_NE(fold_text("Zoë"), fold_text("Zoe"));
}

}  // namespace
}  // namespace perigee
