#include "client/screens/app.hpp"
#include "client/screens/layout.hpp"
#include "client/screens/menus/game_choices.hpp"
#include "client/screens/menus/menus.hpp"
#include "client/screens/watch/watch.hpp"
#include "common/core/version.hpp"

namespace perigee {
namespace {

constexpr Rect kGame{180, 236, 920, 274};
constexpr Rect kFirstChoice{kGame.right() - kPanelPadding - 400, kGame.y + kPanelPadding, 400, kRowHeight};
constexpr Rect kPlay{kFirstChoice.x, below(kFirstChoice, 3).y + 4, kFirstChoice.width, 68};
constexpr Rect kFirstEntry{kGame.x, kGame.bottom() + 18, (kGame.width - 6 * kGap) / 7, 52};

ScreenPtr make_join(App& app) {
  return make_server_list(app, {"Join", pb::Join::PLAYER, match_list(pb::Join::PLAYER)});
}

struct Entry {
  const char* label;
  ScreenPtr (*make)(App&);
};

constexpr auto kEntries = std::to_array<Entry>({{"Host", make_host},
                                                {"Join", make_join},
                                                {"Watch", make_watch},
                                                {"Replays", make_replays},
                                                {"Rankings", make_rankings},
                                                {"Settings", make_settings}});

class TitleScreen final : public Screen {
 public:
  using Screen::Screen;

  void present(Ui& ui) override {
    Settings& settings = app().profile.settings;
    ui.icon(Sprite::logo, {kField.centre().x, 122}, theme::kWhite);
    ui.panel(kGame);
    show_mode(ui, {kGame.x + kPanelPadding, kFirstChoice.y, 460, 172}, settings.mode, age());
    ui.start_at(kPlay);
    present_game_choices(ui, kFirstChoice, settings);
    if (ui.button(kPlay, "Play", {.primary = true, .size = 30})) play();

    // Down from Play leads to the first of the row, and not to whichever lies beneath it.
    if (ui.has_focus(kPlay) && ui.take(Nav::down)) ui.focus(kFirstEntry);
    if (ui.has_focus_below(kPlay) && ui.take(Nav::up)) ui.focus(kPlay);
    Rect place = kFirstEntry;
    for (const Entry& entry : kEntries) {
      if (ui.button(place, entry.label)) app().open(entry.make(app()));
      place = beside(place, 1);
    }
    if (ui.button(place, "Quit")) app().quit();
    if (ui.back()) ui.focus(place);
    show_small_print(ui);
  }

  [[nodiscard]] std::string title() const override { return {}; }

 private:
  void play() {
    const Settings& settings = app().profile.settings;
    const JoinOptions options{.settings = GameSettings{settings.mode, settings.difficulty}};
    app().open(make_connecting(app(), host_session(app(), options, {}), enter_with_bots(settings.bots)));
  }

  void show_small_print(Ui& ui) const {
    TextStyle style{.size = theme::kSmall, .color = theme::kText.faded(0.75F), .shadow = true};
    const std::string name = app().player_name();
    const std::string who = name.empty() ? "Choose a name in Settings" : "Playing as " + name;
    ui.text(app().profile.guest() ? who + " · a guest, since another window has this profile" : who,
            {20, 700}, style);
    style.align = Align::right;
    ui.text("Perigee " + std::string{version()} + " · Play font, SIL Open Font License",
            {kField.right() - 20, 700}, style);
  }
};

}  // namespace

ScreenPtr make_title(App& app) { return std::make_unique<TitleScreen>(app); }

}  // namespace perigee
