#include "common/net/invite.hpp"

#include <gmock/gmock.h>

namespace perigee {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr const char* kFingerprint = "0123456789abcdef0123456789abcdef";

TEST(Invite, ReadsAddressesAsPeopleTypeThem) {
  for (const char* text :
       {"example.org:4000", "  Example.ORG:4000\r\n", "\ufeffexample.org : 4000", "\"example.org:4000\"",
        "example.org:4000/udp", "<PERIGEE://example.org:4000/>", "example.org：4000"}) {
    EXPECT_EQ(parse_invite(text), (Invite{"example.org", 4000})) << text;
  }
  EXPECT_EQ(parse_invite("localhost"), (Invite{"localhost", kDefaultPort}));
  EXPECT_EQ(parse_invite("[::1]:5"), (Invite{"::1", 5}));
  EXPECT_EQ(parse_invite("[2001:DB8::1]"), (Invite{"2001:db8::1", kDefaultPort}));
  EXPECT_EQ(parse_invite("fe80::1%eth0"), (Invite{"fe80::1%eth0", kDefaultPort}));
}

TEST(Invite, ALinkCarriesAddressMatchAndKey) {
  EXPECT_EQ(to_link({"::1", 7, "a b", kFingerprint}), std::string{"perigee://[::1]:7/a%20b#"} + kFingerprint);
  for (const char* match : {"", "udp", "Пятница / #1 100%", "<\"'>", "%41"}) {
    for (const char* key : {"", kFingerprint}) {
      const Invite invite{"example.org", 4000, match, key};
      EXPECT_EQ(parse_invite(to_link(invite)), invite) << to_link(invite);
    }
  }
}

TEST(Invite, NamesWhatIsWrong) {
  const std::pair<std::string, const char*> cases[] = {{"", "no host"},
                                                       {":28700", "no host"},
                                                       {"host:0", "1 to 65535"},
                                                       {"host:65536", "\"65536\""},
                                                       {"host:port", "\"port\""},
                                                       {"[::1", "closing bracket"},
                                                       {"my host", "not a host name"},
                                                       {"http://host", "starts with perigee://"},
                                                       {"\xff", "not valid text"},
                                                       {"perigee://host/#0123", "cut off"},
                                                       {"perigee://host/%ff", "match name"},
                                                       {std::string(2000, 'a'), "too long"}};
  for (const auto& example : cases) {
    EXPECT_THAT([&] { return parse_invite(example.first); },
                ThrowsMessage<std::invalid_argument>(HasSubstr(example.second)));
  }
}

}  // namespace
}  // namespace perigee
