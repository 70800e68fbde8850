// The screens of a match for someone with a seat. Each gives way to the next as the match goes on.
#pragma once

#include "client/screens/play/cockpit.hpp"

namespace perigee {

using CockpitPtr = std::shared_ptr<Cockpit>;

// The session must have a frame.
[[nodiscard]] ScreenPtr make_match_screen(App& app, SessionPtr session);

class MatchScreen : public Screen {
 public:
  MatchScreen(App& app, CockpitPtr cockpit);

  void update(float seconds) final;
  void present(Ui& ui) final;
  void draw(Canvas& canvas) const override;
  [[nodiscard]] std::string title() const final;

 protected:
  virtual void present_page(Ui& ui) = 0;
  [[nodiscard]] virtual std::string page_title() const = 0;
  [[nodiscard]] virtual bool flying() const { return false; }

  [[nodiscard]] Cockpit& cockpit() const { return *cockpit_; }
  [[nodiscard]] OnlineSession& session() const { return *cockpit_->session; }
  // For the pages that do not show the field.
  void draw_backdrop(Canvas& canvas) const { Screen::draw(canvas); }
  void open_menu();
  void leave();

 private:
  CockpitPtr cockpit_;
  MatchPage page_;
};

[[nodiscard]] ScreenPtr make_lobby(App& app, CockpitPtr cockpit);
[[nodiscard]] ScreenPtr make_story(App& app, CockpitPtr cockpit);
[[nodiscard]] ScreenPtr make_announcement(App& app, CockpitPtr cockpit);
[[nodiscard]] ScreenPtr make_play(App& app, CockpitPtr cockpit);
[[nodiscard]] ScreenPtr make_ending(App& app, CockpitPtr cockpit);
[[nodiscard]] ScreenPtr make_results(App& app, CockpitPtr cockpit);

// "Starting in 12" or "Waiting for 2 players", between games.
[[nodiscard]] std::string start_outlook(const World& world, Seat own_seat);

}  // namespace perigee
