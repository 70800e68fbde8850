#include "server/ops/http.hpp"

#include <spdlog/fmt/fmt.h>

#include "common/io/loop.hpp"
#include "common/io/resolver.hpp"
#include "server/ops/words.hpp"

namespace perigee {
namespace {

// Returns what precedes the first `mark`, and leaves what follows it.
std::string_view take_until(std::string_view& text, std::string_view mark) {
  const std::string_view before = text.substr(0, text.find(mark));
  text.remove_prefix(std::min(before.size() + mark.size(), text.size()));
  return before;
}

std::string_view reason_for(int status) {
  switch (status) {
    case 200: return "OK";
    case 400: return "Bad Request";
    case 403: return "Forbidden";
    case 404: return "Not Found";
    case 405: return "Method Not Allowed";
    default: return "Service Unavailable";
  }
}

Page find_page(const Site& site, std::string_view target) {
  const auto found = site.find(take_until(target, "?"));
  if (found == site.end()) {
    Page missing{404, "There is no such page. These exist:\n"};
    for (const auto& [path, maker] : site) missing.body += path + '\n';
    return missing;
  }
  Query query;
  while (!target.empty()) {
    std::string_view pair = take_until(target, "&");
    const std::string_view key = take_until(pair, "=");
    query.emplace(key, pair);
  }
  try {
    return found->second(query);
  } catch (const std::invalid_argument& mistake) {
    return {400, fmt::format("{}\n", mistake.what())};
  } catch (const std::exception&) {
    return {503, "The server cannot answer that now.\n"};
  }
}

}  // namespace

std::string answer_http(const Site& site, std::string_view request) {
  const std::string_view method = take_until(request, " ");
  const std::string_view target = take_until(request, " ");
  Page page{400, "That is not HTTP.\n"};
  if (request.starts_with("HTTP/1."))
    page = method == "GET" || method == "HEAD" ? find_page(site, target) : Page{405, "This is read-only.\n"};
  return fmt::format(
      "HTTP/1.1 {} {}\r\nContent-Type: {}\r\nContent-Length: {}\r\nAllow: GET, HEAD\r\n"
      "Cache-Control: no-store\r\nX-Content-Type-Options: nosniff\r\nConnection: close\r\n\r\n{}",
      page.status, reason_for(page.status), page.type, page.body.size(),
      method == "HEAD" ? std::string_view{} : page.body);
}

PageMaker reused_for_a_tick(std::function<Page()> make) {
  return [make = std::move(make), page = Page{}, good_until = Time::min()](const Query& /*query*/) mutable {
    if (clock_now() >= good_until) {
      page = make();
      good_until = clock_now() + kTickDuration;
    }
    return page;
  };
}

Page fetch(const Address& address, std::string_view method, std::string_view path, std::string_view json,
           Duration patience) {
  // The answer to version 1.0 is never chunked, and ends with the connection.
  const std::string answer =
      exchange(address,
               fmt::format("{} {} HTTP/1.0\r\nHost: {}\r\nConnection: close\r\nContent-Type: {}\r\n"
                           "Content-Length: {}\r\n\r\n{}",
                           method, path, to_string(address), kJsonType, json.size(), json),
               patience);
  std::string_view body = answer;
  std::string_view head = take_until(body, kEndOfRequest);
  const bool http = take_until(head, " ").starts_with("HTTP/1.");
  const auto status = parse_number<int>(head.substr(0, 3));
  if (!http || !status) throw std::runtime_error{"The answer is not HTTP"};
  return {*status, std::string{body}};
}

}  // namespace perigee
