#include "server/store/desk.hpp"

#include "common/sync/message.hpp"

namespace perigee {
namespace {

// Enough to keep the reliable channel's window full.
constexpr std::size_t kMostBacklog = 2 * kDownloadPartBytes;

bool is_set(const std::optional<pb::ArchiveRequest>& wish) { return wish.has_value(); }

}  // namespace

Desk::Desk(Server& server, StoreThread& store, std::function<std::int64_t()> clock)
    : server_{server}, store_{store}, clock_{std::move(clock)} {}

void Desk::ask(Visitor& visitor, ByteView bytes, Time now) {
  pb::ArchiveRequest request;
  if (!parse(bytes, request) || request.kind_case() == pb::ArchiveRequest::KIND_NOT_SET)
    return visitor.dismiss(pb::Farewell::BAD_REQUEST, "The server could not read a request.", now);
  auto customer = std::ranges::find(line_, visitor.id, &Customer::visitor);
  if (customer == line_.end())
    customer = line_.insert(line_.end(), {visitor.id, visitor.connection().remote().ip.host()});
  if (!request.has_download()) {
    customer->wishes[request.has_ranking() ? ranking : recordings] = request;
  } else {
    customer->wishes[download] = request.download().game() != 0 ? std::optional{request} : std::nullopt;
  }
}

void Desk::tick() {
  std::erase_if(line_, [this](const Customer& customer) {
    return std::ranges::none_of(customer.wishes, is_set) || find_visitor(customer.visitor) == nullptr;
  });
  if (busy_) return;
  const auto next = std::ranges::find_if(line_, [this](const Customer& customer) {
    return find_visitor(customer.visitor)->connection().backlog() <= kMostBacklog;
  });
  if (next == line_.end()) return;

  busy_ = store_.post([this, id = next->visitor, request = **std::ranges::find_if(next->wishes, is_set),
                       reader = reader_for(*find_visitor(next->visitor))](Store& store) {
    store_.answer([this, id, reply = store.answer(request, reader)] { deliver(id, reply); });
  });
  // To the back of the line, and the rest of that host with them.
  const Ip host = next->host;
  line_.splice(line_.end(), line_, next);
  line_.sort([&host](const Customer& a, const Customer& b) { return a.host != host && b.host == host; });
}

void Desk::deliver(std::uint64_t visitor_id, const pb::ArchiveReply& reply) {
  busy_ = false;
  Visitor* visitor = find_visitor(visitor_id);
  const auto customer = std::ranges::find(line_, visitor_id, &Customer::visitor);
  if (visitor == nullptr || customer == line_.end()) return;
  auto* const wish = std::ranges::find_if(
      customer->wishes, [&reply](const auto& one) { return one && one->serial() == reply.serial(); });
  if (wish == customer->wishes.end()) return;

  pb::Notice notice;
  notice.set_archive(reply.SerializeAsString());
  visitor->notify(notice);
  const std::uint64_t sent = reply.part().offset() + reply.part().data().size();
  if (sent < reply.part().file_size()) {
    (*wish)->mutable_download()->set_offset(sent);
  } else {
    wish->reset();
  }
}

Visitor* Desk::find_visitor(std::uint64_t id) const {
  const auto found = server_.visitors().find(id);
  return found != server_.visitors().end() ? found->second : nullptr;
}

Reader Desk::reader_for(const Visitor& visitor) const {
  const ServerSettings& settings = server_.settings();
  Reader reader{.key = visitor.key(), .has_server_password = !settings.password.empty()};
  if (settings.spectator_delay_seconds > 0) reader.embargo = clock_() - settings.spectator_delay_seconds;
  return reader;
}

}  // namespace perigee
