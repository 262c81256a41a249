package dev.havnperf.analyzer.compare;

import static dev.havnperf.core.sql.Names.fold;
import static java.util.stream.Collectors.joining;

import dev.havnperf.analyzer.compare.Comparison.SchemaDifference;
import dev.havnperf.analyzer.compare.SharedColumn.Column;
import dev.havnperf.analyzer.store.UnusableInputException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The two sides' columns, matched by name as DuckDB does: ignoring the case of ASCII letters. */
record Schemas(
    List<SharedColumn> shared, List<SchemaDifference> differences, boolean orderDiffers) {

  static Schemas match(List<Column> a, List<Column> b) {
    Map<String, Column> unmatched = new LinkedHashMap<>();
    b.forEach(column -> unmatched.put(fold(column.name()), column));
    List<SharedColumn> shared = new ArrayList<>();
    List<SchemaDifference> differences = new ArrayList<>();
    for (Column left : a) {
      Column right = unmatched.remove(fold(left.name()));
      if (right != null) {
        shared.add(new SharedColumn("c" + shared.size(), left, right));
      }
      if (right == null || !right.type().equals(left.type())) {
        differences.add(
            new SchemaDifference(left.name(), left.type(), right == null ? null : right.type()));
      }
    }
    unmatched
        .values()
        .forEach(c -> differences.add(new SchemaDifference(c.name(), null, c.type())));
    List<Column> inOrderOfB =
        b.stream().filter(c -> !unmatched.containsKey(fold(c.name()))).toList();
    return new Schemas(
        shared, differences, !inOrderOfB.equals(shared.stream().map(SharedColumn::b).toList()));
  }

  /** The shared columns that the user named as the key. */
  List<SharedColumn> key(List<String> names) {
    return names.stream().map(this::keyColumn).distinct().toList();
  }

  private SharedColumn keyColumn(String name) {
    return shared.stream()
        .filter(column -> fold(column.name()).equals(fold(name)))
        .findFirst()
        .orElseThrow(
            () ->
                new UnusableInputException(
                    "the key column '%s' is not on both sides; choose from %s"
                        .formatted(
                            name, shared.stream().map(SharedColumn::name).collect(joining(", ")))));
  }
}
