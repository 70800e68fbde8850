// The fuzz targets without a fuzzer: their seeds, seeded damage to them, and every input that once failed.

#include <gtest/gtest.h>

#include "common/core/random.hpp"
#include "common/io/files.hpp"
#include "tests/fuzz/targets/targets.hpp"

namespace perigee {

void PrintTo(const FuzzTarget& target, std::ostream* out) { *out << target.name; }

namespace {

class Parser : public testing::TestWithParam<FuzzTarget> {};

TEST_P(Parser, SurvivesDamagedInput) {
  Random random{1};
  const std::vector<Bytes> seeds = GetParam().seeds();
  ASSERT_FALSE(seeds.empty());
  for (std::size_t round = 0; round < 100; ++round) {
    Bytes input = seeds[round % seeds.size()];
    for (std::size_t changes = round / seeds.size() % 4; changes > 0; --changes) {
      const std::size_t at = random.next() % input.size();
      input[at] = static_cast<std::uint8_t>(random.next());
    }
    EXPECT_NO_THROW(GetParam().run(input)) << "round " << round;
  }
  for (const auto& found : std::filesystem::directory_iterator{PERIGEE_SOURCE "/tests/fuzz/found"}) {
    if (!found.path().filename().string().starts_with(GetParam().name + "-")) continue;
    EXPECT_NO_THROW(GetParam().run(as_bytes(read_file(found.path(), 1 << 20).value()))) << found.path();
  }
}

INSTANTIATE_TEST_SUITE_P(Fuzz, Parser, testing::ValuesIn(fuzz_targets()), testing::PrintToStringParamName());

}  // namespace
}  // namespace perigee
