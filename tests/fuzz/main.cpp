// libFuzzer's entry. FUZZ_TARGET names the target, and its seeds are written into the folder FUZZ_CORPUS.

#include <cstdlib>
#include <fstream>
#include <iostream>

#include "tests/fuzz/targets/targets.hpp"

namespace {
void (*chosen)(perigee::ByteView) = nullptr;
}  // namespace

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  const char* name = std::getenv("FUZZ_TARGET");
  const char* corpus = std::getenv("FUZZ_CORPUS");
  for (const auto& target : perigee::fuzz_targets()) {
    if (name == nullptr) std::cout << target.name << '\n';
    if (name == nullptr || target.name != name) continue;
    chosen = target.run;
    if (corpus == nullptr) break;
    for (int number = 0; const auto& seed : target.seeds()) {
      std::ofstream{std::string{corpus} + "/seed-" + std::to_string(number++), std::ios::binary}
          << perigee::as_text(seed);
    }
  }
  if (chosen == nullptr) std::exit(name == nullptr ? 0 : 1);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  chosen({data, size});
  return 0;
}
