#include "client/screens/watch/watch.hpp"

#include "client/screens/app.hpp"
#include "client/screens/dialog.hpp"
#include "client/screens/menus/menus.hpp"
#include "client/screens/online/scoreboard.hpp"
#include "client/screens/play/pause.hpp"
#include "client/view/renderer.hpp"

namespace perigee {
namespace {

constexpr const char* kNoArchive = "This version keeps no replays or rankings.";

class ViewerScreen final : public Screen {
 public:
  ViewerScreen(App& app, SessionPtr session)
      : Screen{app, {.shows_match = true}}, session_{std::move(session)} {
    renderer_.update(*session_->frame(), 0);
  }

  void update(float seconds) override {
    session_->update(seconds);
    renderer_.update(*session_->frame(), seconds);
    app().audio.hear(*session_->frame());
    if (session_->failure() || session_->options().role != pb::Join::SPECTATOR)
      leave_for(make_connecting(app(), session_));
  }

  void present(Ui& ui) override {
    chat_.present_overlay(ui, *session_);
    if (app().held(Action::scores)) show_scoreboard(ui, session_->frame()->world, kNoSeat, "Scores");
    if (ui.back()) leave_match(app(), *session_);
    present_connection(ui, *session_);
  }

  void draw(Canvas& canvas) const override { renderer_.draw(canvas); }
  [[nodiscard]] std::string title() const override { return "Watching"; }

 private:
  SessionPtr session_;
  Renderer renderer_;
  ChatBox chat_;
};

}  // namespace

ScreenPtr make_watch(App& app) {
  return make_server_list(app, {"Watch", pb::Join::SPECTATOR, match_list(pb::Join::SPECTATOR)});
}

ScreenPtr make_replays(App& app) { return make_message(app, "Replays", kNoArchive); }

ScreenPtr make_rankings(App& app) { return make_message(app, "Rankings", kNoArchive); }

ScreenPtr make_viewer(App& app, SessionPtr session) {
  return std::make_unique<ViewerScreen>(app, std::move(session));
}

ScreenPtr make_replay_viewer(App& /*app*/, const std::filesystem::path& /*file*/) {
  throw std::runtime_error{kNoArchive};
}

}  // namespace perigee
