package dev.havnperf.analyzer.compare;

import static dev.havnperf.core.sql.Names.literal;

import java.io.File;
import java.nio.file.Path;
import java.util.Locale;

/**
 * One side of a comparison: a table, a view, or Parquet data.
 *
 * @param name as the user typed it
 * @param workingFolder where a relative path starts
 */
public record Operand(String name, Path workingFolder) {

  /** A name is a path if it ends in {@code .parquet}, or has a slash and no quotes. */
  public boolean isParquet() {
    return name.toLowerCase(Locale.ROOT).endsWith(".parquet")
        || (!name.contains("\"") && (name.contains("/") || name.contains(File.separator)));
  }

  /** The operand as it stands after {@code FROM}. The name only ever appears as a literal. */
  String sql() {
    // Without union_by_name, a column that only later files have would be silently ignored.
    return isParquet()
        ? "read_parquet(" + literal(glob()) + ", union_by_name = true)"
        : "query_table(" + literal(name) + ")";
  }

  private String glob() {
    boolean relative = !new File(name).isAbsolute() && !name.contains("://");
    File path = relative ? new File(workingFolder.toFile(), name) : new File(name);
    if (path.exists()) {
      return withoutWildcards(path) + (path.isDirectory() ? "/**/*.parquet" : "");
    }
    return relative ? withoutWildcards(workingFolder.toFile()) + "/" + name : name;
  }

  private static String withoutWildcards(File path) {
    return path.getPath().replaceAll("[*?\\[]", "[$0]");
  }
}
