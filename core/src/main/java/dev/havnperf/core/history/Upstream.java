package dev.havnperf.core.history;

import com.fasterxml.jackson.annotation.JsonProperty;
import org.jspecify.annotations.Nullable;

/**
 * A relation or file that a build read, as it was then.
 *
 * @param name a relation's model name, or a file's path or glob
 * @param direct the build's SQL names it; false for what lies behind a view
 * @param rows its size, possibly estimated
 * @param viewSql a view's definition
 */
public record Upstream(
    String name, Kind kind, boolean direct, @Nullable Long rows, @Nullable String viewSql) {

  /** What an upstream is. */
  public enum Kind {
    @JsonProperty("table")
    TABLE,
    @JsonProperty("view")
    VIEW,
    @JsonProperty("file")
    FILE
  }
}
