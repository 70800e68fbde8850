// As much HTTP as a read-only site and a sidecar need: one request for each connection, and no chunks.
#pragma once

#include <map>

#include "common/io/exchange.hpp"

namespace perigee {

constexpr std::string_view kJsonType = "application/json";

struct Page {
  int status = 200;
  std::string body;
  std::string_view type = "text/plain; charset=utf-8";
};

using PageMaker = std::function<Page()>;
using Site = std::map<std::string, PageMaker, std::less<>>;  // By path.

// A page whose maker throws is unavailable. A query is ignored.
[[nodiscard]] std::string answer_http(const Site& site, std::string_view request);

// Makes the page at most once a tick, however many ask for it.
[[nodiscard]] PageMaker reused_for_a_tick(PageMaker make);

// Throws std::runtime_error if there is no answer in HTTP.
[[nodiscard]] Page fetch(const Address& address, std::string_view method, std::string_view path,
                         std::string_view json, Duration patience);

}  // namespace perigee
