package dev.havnperf.analyzer.compare;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How two relations differ. Each of a side's rows is counted once: as only on that side, in both,
 * or changed. Values in examples are DuckDB's text for them.
 *
 * @param compared the columns that both sides have, in the order of an example row's values
 * @param inBoth rows that are equal on both sides, within the tolerance
 * @param changed rows whose key is on both sides with different values; 0 without a key
 * @param columns one for each compared column outside the key; empty without a key
 */
public record Comparison(
    Side a,
    Side b,
    List<String> key,
    @Nullable Double tolerance,
    List<SchemaDifference> schemaDifferences,
    boolean columnOrderDiffers,
    List<String> compared,
    long inBoth,
    long changed,
    List<ColumnMatch> columns) {

  /** Column order does not count, as columns are matched by name. */
  @JsonProperty
  public boolean same() {
    return schemaDifferences.isEmpty() && a.onlyHere == 0 && b.onlyHere == 0 && changed == 0;
  }

  /**
   * One of the two relations.
   *
   * @param duplicates rows that repeat another row's key or, without a key, all its values
   * @param examples some of the rows that are only here
   */
  public record Side(
      String name,
      long rows,
      long duplicates,
      long onlyHere,
      List<List<@Nullable String>> examples) {}

  /** A column whose type differs. The type is null on a side that lacks the column. */
  public record SchemaDifference(String column, @Nullable String aType, @Nullable String bType) {}

  /** How one column compares over the rows whose key is on both sides. */
  public record ColumnMatch(
      String column, long matches, long mismatches, List<Mismatch> examples) {}

  /** The two values that one key has in a column. */
  public record Mismatch(List<@Nullable String> key, @Nullable String a, @Nullable String b) {}
}
