package dev.havnperf.analyzer.compare;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * The SQL that compares rows, in two steps that DuckDB can both spill to disk. Identical rows first
 * cancel each other out. Only what is left, usually little, is then paired up and looked at.
 */
final class RowQueries {
  private static final int LONGEST_EXAMPLE = 200;

  private final CompareRequest request;
  private final List<SharedColumn> columns;
  private final List<SharedColumn> key;
  private final double tolerance;

  RowQueries(CompareRequest request, List<SharedColumn> columns, List<SharedColumn> key) {
    this.request = request;
    this.columns = columns;
    this.key = key;
    this.tolerance = requireNonNullElse(request.tolerance(), 0.0);
  }

  /** The columns whose matches are counted one by one. */
  List<SharedColumn> values() {
    return key.isEmpty() ? List.of() : columns.stream().filter(c -> !key.contains(c)).toList();
  }

  /**
   * Keeps each distinct row that is not exactly once on both sides, with its two counts. Equal rows
   * fall into the same slice, so the slices can be done one after another, from 0.
   */
  String cancelIdenticalRows(int slice, int slices) {
    String all = list(columns, SharedColumn::alias);
    return """
        %4$s
        SELECT %1$s, count(*) FILTER (in_a) AS a, count(*) FILTER (NOT in_a) AS b
        FROM (SELECT *, true AS in_a FROM %2$s UNION ALL SELECT *, false FROM %3$s)
        WHERE %5$s
        GROUP BY %1$s
        HAVING a <> 1 OR b <> 1
        """
        .formatted(
            all,
            rowsOfA(),
            rowsOfB(),
            slice == 0 ? "CREATE TEMP TABLE havn_uneven AS" : "INSERT INTO havn_uneven",
            slices == 1 ? "true" : "hash(%s) %% %s = %s".formatted(all, slices, slice));
  }

  /** One row: the duplicates in A, and those in B. */
  String duplicates() {
    if (key.isEmpty()) {
      return "SELECT sum(greatest(a - 1, 0)), sum(greatest(b - 1, 0)) FROM havn_uneven";
    }
    String repeats = "(SELECT sum(n - 1) FROM (SELECT count(*) AS n FROM %s GROUP BY %s))";
    String keys = list(key, SharedColumn::alias);
    return "SELECT "
        + repeats.formatted(rowsOfA(), keys)
        + ", "
        + repeats.formatted(rowsOfB(), keys);
  }

  /**
   * One row: {@code only_a}, {@code only_b}, {@code changed} and each of {@link #values()} by its
   * alias as counts, and for each but {@code changed} a list {@code …_examples}.
   */
  String differences() {
    boolean exact = columns.stream().noneMatch(column -> column.isApproximateUnder(tolerance));
    return key.isEmpty() && exact ? unpairedDifferences() : pairedDifferences();
  }

  private String unpairedDifferences() {
    return """
        SELECT sum(greatest(a - b, 0)) AS only_a, sum(greatest(b - a, 0)) AS only_b, 0 AS changed,
          %s AS only_a_examples, %s AS only_b_examples
        FROM havn_uneven u
        """
        .formatted(rowExamples("u.a > u.b", "u"), rowExamples("u.b > u.a", "u"));
  }

  /**
   * Rows pair up on the key or, without one, on all columns that the tolerance does not reach.
   * Where several rows are alike in those, they pair up in sorted order.
   */
  private String pairedDifferences() {
    List<SharedColumn> pairOn =
        key.isEmpty()
            ? columns.stream().filter(c -> !c.isApproximateUnder(tolerance)).toList()
            : key;
    String paired = "a.nth IS NOT NULL AND b.nth IS NOT NULL";
    String equal =
        columns.stream()
            .filter(column -> !pairOn.contains(column))
            .map(column -> " AND " + column.matches(tolerance))
            .collect(joining("", "(" + paired, ")"));
    String counterpart = key.isEmpty() ? equal : "(" + paired + ")";

    List<String> figures = new ArrayList<>();
    figures.add("count(*) FILTER (%s AND NOT %s) AS changed".formatted(counterpart, equal));
    for (String side : List.of("a", "b")) {
      String alone = side + ".nth IS NOT NULL AND NOT " + counterpart;
      figures.add(countAndExamples("only_" + side, alone, rowExamples(alone, side)));
    }
    for (SharedColumn column : values()) {
      String mismatch = paired + " AND NOT " + column.matches(tolerance);
      String shown =
          String.join(", ", text("a", column), text("b", column), list(key, k -> text("a", k)));
      figures.add(countAndExamples(column.alias(), mismatch, examples(mismatch, shown, "a", key)));
    }
    return """
        SELECT %s
        FROM %s a FULL JOIN %s b ON a.nth = b.nth %s
        """
        .formatted(
            String.join(",\n", figures),
            surplus("a - b", pairOn),
            surplus("b - a", pairOn),
            pairOn.stream()
                .map(c -> "AND a.%1$s IS NOT DISTINCT FROM b.%1$s".formatted(c.alias()))
                .collect(joining(" ")));
  }

  /** The rows that one side has left, each as often as it is left, numbered among its likes. */
  private String surplus(String copies, List<SharedColumn> pairOn) {
    return """
        (SELECT %1$s, row_number() OVER (%2$s ORDER BY %1$s) AS nth
         FROM (SELECT *, %3$s AS copies FROM havn_uneven WHERE %3$s > 0) u, range(u.copies))
        """
        .formatted(
            list(columns, SharedColumn::alias),
            pairOn.isEmpty() ? "" : "PARTITION BY " + list(pairOn, SharedColumn::alias),
            copies);
  }

  private static String countAndExamples(String name, String condition, String examples) {
    return "count(*) FILTER (%2$s) AS %1$s, %3$s AS %1$s_examples"
        .formatted(name, condition, examples);
  }

  private String rowExamples(String condition, String row) {
    String shown = list(columns, column -> text(row, column));
    return examples(condition, shown, row, key.isEmpty() ? columns : key);
  }

  /** The first few in sorted order, so that the same data always gives the same report. */
  private String examples(String condition, String shown, String row, List<SharedColumn> order) {
    if (request.examples() == 0) {
      return "NULL::VARCHAR[][]";
    }
    return "arg_min(CASE WHEN %1$s THEN [%2$s] END, CASE WHEN %1$s THEN row(%3$s) END, %4$s)"
        .formatted(condition, shown, list(order, c -> row + "." + c.alias()), request.examples());
  }

  private static String text(String row, SharedColumn column) {
    return "left(%s.%s::VARCHAR, %s)".formatted(row, column.alias(), LONGEST_EXAMPLE);
  }

  private String rowsOfA() {
    return "(SELECT " + list(columns, c -> c.read(c.a())) + " FROM " + request.a().sql() + ")";
  }

  private String rowsOfB() {
    return "(SELECT " + list(columns, c -> c.read(c.b())) + " FROM " + request.b().sql() + ")";
  }

  private static String list(List<SharedColumn> columns, Function<SharedColumn, String> sql) {
    return columns.stream().map(sql).collect(joining(", "));
  }
}
