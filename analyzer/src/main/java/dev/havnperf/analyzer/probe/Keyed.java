package dev.havnperf.analyzer.probe;

import static java.util.stream.Collectors.joining;

import dev.havnperf.core.sql.Names;
import dev.havnperf.core.sql.RelationName;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A table or Parquet data, and a key of it.
 *
 * @param from SQL that reads it
 */
record Keyed(String name, String from, List<Part> key) {
  private static final int VALUE_LENGTH = 200;

  /** One column of a key, or an expression on it, for a reader and as SQL. */
  record Part(String text, String sql) {
    static Part ofColumn(String column) {
      return new Part(column, Names.quote(column));
    }
  }

  static Keyed table(String name, List<Part> key) {
    return new Keyed(name, RelationName.of(name.split("\\.", 3)).sql(), key);
  }

  static Keyed parquet(String path, List<Part> key) {
    return new Keyed(path, "read_parquet(" + Names.literal(path) + ")", key);
  }

  List<String> columns() {
    return key.stream().map(Part::text).toList();
  }

  /** A query of each key, as k0, k1 and so on, with its number of rows as n. */
  String counts() {
    return "SELECT %s, count(*) AS n FROM %s GROUP BY ALL"
        .formatted(each(i -> key.get(i).sql() + " AS k" + i, ", "), from);
  }

  /** The key's columns in {@link #counts} as text, cut to a length that can be shown. */
  String valuesAsText(String alias) {
    return each(i -> "left(%s.k%s::VARCHAR, %s)".formatted(alias, i, VALUE_LENGTH), ", ");
  }

  /** Reads {@link #valuesAsText} from the start of a row. */
  List<@Nullable String> values(ResultSet row) throws SQLException {
    List<@Nullable String> values = new ArrayList<>();
    for (int i = 1; i <= key.size(); i++) {
      values.add(row.getString(i));
    }
    return values;
  }

  /** A piece of SQL for each part of the key. */
  String each(IntFunction<String> piece, String separator) {
    return IntStream.range(0, key.size()).mapToObj(piece).collect(joining(separator));
  }
}
