package dev.havnperf.core.sql;

import static java.util.stream.Collectors.joining;

import java.util.List;

/**
 * A relation as a statement names it, before a {@link SearchPath} says which one is meant.
 *
 * @param parts its dotted parts, unquoted and {@linkplain Names#fold folded}; never empty
 */
public record RelationName(List<String> parts) {
  public RelationName {
    parts = List.copyOf(parts);
  }

  public static RelationName of(String... parts) {
    return new RelationName(List.of(parts).stream().map(Names::fold).toList());
  }

  /** The last part. */
  public String name() {
    return parts.get(parts.size() - 1);
  }

  /** The name with every part quoted, for use in a statement. */
  public String sql() {
    return parts.stream().map(Names::quote).collect(joining("."));
  }

  @Override
  public String toString() {
    return String.join(".", parts);
  }
}
