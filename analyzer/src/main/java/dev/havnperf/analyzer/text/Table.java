package dev.havnperf.analyzer.text;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Aligned columns: {@code new Table().left("Model").right("Time").row(name, time).print(out)}. */
public final class Table {
  private static final String GAP = "  ";

  private record Column(String title, boolean right, boolean optional) {}

  private final List<Column> columns = new ArrayList<>();
  private final List<List<Text>> rows = new ArrayList<>();

  /** Adds columns of words. Where all titles are empty there is no title row. */
  @CanIgnoreReturnValue
  public Table left(String... titles) {
    return add(titles, false);
  }

  /** Adds columns of figures. */
  @CanIgnoreReturnValue
  public Table right(String... titles) {
    return add(titles, true);
  }

  /** Leaves the last added column out if no row has anything to say in it. */
  @CanIgnoreReturnValue
  public Table optional() {
    Column last = columns.remove(columns.size() - 1);
    columns.add(new Column(last.title, last.right, true));
    return this;
  }

  /** Adds a row with one cell a column, each a {@link Text} or any other value. */
  @CanIgnoreReturnValue
  public Table row(@Nullable Object... cells) {
    if (cells.length != columns.size()) {
      throw new IllegalArgumentException(cells.length + " cells for " + columns.size());
    }
    List<Text> row = new ArrayList<>();
    for (Object cell : cells) {
      row.add(Text.of(cell));
    }
    rows.add(row);
    return this;
  }

  /** Prints it. On a terminal, a last column of words is cut to fit. */
  public void print(Printer out) {
    List<List<Text>> lines = new ArrayList<>(rows);
    if (columns.stream().anyMatch(column -> !column.title.isEmpty())) {
      lines.add(0, columns.stream().map(column -> Style.FAINT.of(column.title)).toList());
    }
    int[] shown = IntStream.range(0, columns.size()).filter(this::isShown).toArray();
    int[] widths = new int[columns.size()];
    for (int column : shown) {
      widths[column] = lines.stream().mapToInt(line -> line.get(column).width()).max().orElse(0);
    }
    for (List<Text> cells : lines) {
      List<Object> parts = new ArrayList<>();
      int used = 0;
      for (int column : shown) {
        Text cell = cells.get(column);
        String padding = " ".repeat(widths[column] - cell.width());
        if (columns.get(column).right) {
          parts.add(Text.of(padding, cell, GAP));
        } else if (column == shown[shown.length - 1]) {
          parts.add(cell.cut(Math.max(24, out.width() - used)));
        } else {
          parts.add(Text.of(cell, padding, GAP));
        }
        used += widths[column] + GAP.length();
      }
      out.line(parts.toArray());
    }
  }

  private Table add(String[] titles, boolean right) {
    for (String title : titles) {
      columns.add(new Column(title, right, false));
    }
    return this;
  }

  private boolean isShown(int column) {
    return !columns.get(column).optional
        || rows.stream()
            .map(row -> row.get(column).toString())
            .anyMatch(cell -> !cell.isEmpty() && !cell.equals(Units.UNKNOWN));
  }
}
