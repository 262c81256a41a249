package dev.havnperf.it.support;

import java.util.Locale;

/** How the recorder gets between an application and DuckDB. */
public enum Attachment {
  /** Not at all: the bare DuckDB driver. */
  NONE("jdbc:duckdb:"),
  DRIVER("jdbc:havn:duckdb:"),
  AGENT("jdbc:duckdb:");

  static final String PROPERTY = "it.attachment";

  private final String urlPrefix;

  Attachment(String urlPrefix) {
    this.urlPrefix = urlPrefix;
  }

  /** The one that this JVM was started for: {@code -Dit.attachment=agent}, else the driver. */
  public static Attachment current() {
    return valueOf(System.getProperty(PROPERTY, "driver").toUpperCase(Locale.ROOT));
  }

  /** The URL for a path, or "" for memory, which may be followed by {@code ;option=value}. */
  public String url(String database) {
    return urlPrefix + database;
  }
}
