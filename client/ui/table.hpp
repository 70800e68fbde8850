// Rows under headings, with a selection and scrolling by keys, pad, wheel or the bar.
#pragma once

#include "client/ui/ui.hpp"

namespace perigee {

struct TableColumn {
  std::string heading;
  float width = 0;  // Columns with none share what is left.
  Align align = Align::left;
};

struct TableCell {
  std::string text;
  Color color = theme::kText;
  std::optional<Sprite> icon;  // Before the text.
};

using TableRow = std::vector<TableCell>;

struct Table {
  std::vector<TableColumn> columns;
  std::string when_empty;
  bool selectable = true;  // If not, it takes the focus only when there is something to scroll.
  float row_height = 36;
  float text_size = theme::kBody;
  int marked = -1;  // A row that stands out, such as the player's own.

  int selected = 0;  // Kept within the rows, and 0 if there are none.
  int first_shown = 0;

  // Says whether the selected row was accepted, or clicked once it had been selected by a click.
  bool present(Ui& ui, Rect area, std::span<const TableRow> rows);

  // For tables that never take the focus.
  void show(Ui& ui, Rect area, std::span<const TableRow> rows, bool focused = false) const;

  [[nodiscard]] int rows_that_fit(Rect area) const;

  int last_clicked = -1;
};

constexpr float kTableHeading = 32;

}  // namespace perigee
