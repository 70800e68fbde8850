// The field for the player's own name, which is on every page that leads to other people.
#pragma once

#include "client/screens/app.hpp"
#include "client/ui/text_field.hpp"
#include "common/core/text.hpp"

namespace perigee {

class NameField {
 public:
  explicit NameField(App& app)
      : app_{app},
        field_{{.max_length = kMaxNameLength, .label = "Your name", .hint = "Player"}, app.player_name()} {}

  void present(Ui& ui, Rect area) {
    // Another page may have changed it.
    if (cleaned() != app_.player_name()) field_.set_text(app_.player_name());
    if (field_.present(ui, area) != TextField::Outcome::edited) return;
    app_.profile.settings.name = cleaned();
    app_.name_override.clear();
  }

 private:
  [[nodiscard]] std::string cleaned() const { return clean_text(field_.text(), kMaxNameLength).value_or(""); }

  App& app_;
  TextField field_;
};

}  // namespace perigee
