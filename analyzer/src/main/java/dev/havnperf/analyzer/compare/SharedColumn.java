package dev.havnperf.analyzer.compare;

import dev.havnperf.core.sql.Names;
import java.util.regex.Pattern;

/**
 * A column that both sides have.
 *
 * @param alias its name in generated SQL, which so holds none of the user's names
 */
record SharedColumn(String alias, Column a, Column b) {
  private static final Pattern INTEGER =
      Pattern.compile("U?(TINYINT|SMALLINT|INTEGER|BIGINT)|HUGEINT");
  private static final Pattern FRACTION = Pattern.compile("FLOAT|DOUBLE|DECIMAL\\(\\d+,\\d+\\)");
  private static final Pattern LOCAL_TIME = Pattern.compile("DATE|TIMESTAMP(_S|_MS|_NS)?");

  /** A column of one side, with DuckDB's name for its type. */
  record Column(String name, String type) {}

  String name() {
    return a.name;
  }

  /** Reads {@code column}, one of this pair, as a type in which both sides can be compared. */
  String read(Column column) {
    String type = commonType();
    String value = Names.quote(column.name);
    if (!type.equals(column.type)) {
      value = "CAST(" + value + " AS " + type + ")";
    }
    // Under a collation such as NOCASE, different texts would pass as equal.
    return (type.equals("VARCHAR") ? value + " COLLATE \"binary\"" : value) + " AS " + alias;
  }

  /** Whether two different values of this column can lie within {@code tolerance}. */
  boolean isApproximateUnder(double tolerance) {
    String type = commonType();
    return (FRACTION.matcher(type).matches() && tolerance > 0)
        || (INTEGER.matcher(type).matches() && tolerance >= 1);
  }

  /** SQL for whether the column's values in the rows {@code a} and {@code b} match. */
  String matches(double tolerance) {
    String equal = "a.%1$s IS NOT DISTINCT FROM b.%1$s".formatted(alias);
    if (!isApproximateUnder(tolerance)) {
      return "(" + equal + ")";
    }
    // Subtracting in the column's own type keeps decimals and large integers exact. Only an
    // overflow fails, and values that far apart do not match.
    return """
        (%1$s OR coalesce(
          try(CASE WHEN a.%2$s > b.%2$s THEN a.%2$s - b.%2$s ELSE b.%2$s - a.%2$s END)::DOUBLE
            <= '%3$s'::DOUBLE, false))
        """
        .formatted(equal, alias, tolerance);
  }

  private String commonType() {
    if (a.type.equals(b.type)) {
      return a.type;
    }
    if (bothAre(INTEGER)) {
      return "HUGEINT";
    }
    if (isNumber(a) && isNumber(b)) {
      return "DOUBLE";
    }
    return bothAre(LOCAL_TIME) ? "TIMESTAMP" : "VARCHAR";
  }

  private boolean bothAre(Pattern kind) {
    return kind.matcher(a.type).matches() && kind.matcher(b.type).matches();
  }

  private static boolean isNumber(Column column) {
    return INTEGER.matcher(column.type).matches() || FRACTION.matcher(column.type).matches();
  }
}
