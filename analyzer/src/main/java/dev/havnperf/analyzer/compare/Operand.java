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
        ? "read_parquet(" + literal(glob()) + ", union_by_name = true" + partitioning() + ")"
        : "query_table(" + literal(name) + ")";
  }

  /** Left to itself, DuckDB makes a column of the folder in {@code version=2/orders.parquet}. */
  private String partitioning() {
    File path = path();
    File[] folders = path.listFiles(File::isDirectory);
    boolean flat = path.isFile() || (folders != null && folders.length == 0);
    return flat ? ", hive_partitioning = false" : "";
  }

  private String glob() {
    File path = path();
    if (path.exists()) {
      return withoutWildcards(path) + (path.isDirectory() ? "/**/*.parquet" : "");
    }
    return isRelative() ? withoutWildcards(workingFolder.toFile()) + "/" + name : name;
  }

  private File path() {
    return isRelative() ? new File(workingFolder.toFile(), name) : new File(name);
  }

  private boolean isRelative() {
    return !new File(name).isAbsolute() && !name.contains("://");
  }

  private static String withoutWildcards(File path) {
    return path.getPath().replaceAll("[*?\\[]", "[$0]");
  }
}
