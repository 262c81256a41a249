package dev.havnperf.jdbc;

/**
 * Records the builds of connections to DuckDB's own {@code jdbc:duckdb:} URLs, for tools that let
 * you name a driver class but insist on that URL. Never registers itself, as it would then compete
 * with DuckDB's driver for every connection in the JVM. Thread-safe.
 */
public final class HavnDuckDbDriver extends RecordingDriver {
  public HavnDuckDbDriver() {
    super(DuckDb.PREFIX);
  }
}
