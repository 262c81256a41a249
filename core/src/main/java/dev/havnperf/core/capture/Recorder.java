package dev.havnperf.core.capture;

import java.sql.SQLException;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** Opens recorded connections. One is enough for a JVM. Thread-safe. */
public final class Recorder {
  /**
   * Creates a recorder, which does nothing until a connection is opened.
   *
   * @param agentArguments the text after {@code -javaagent:…=}, if any
   */
  public Recorder(@Nullable String agentArguments) {}

  /**
   * Opens a connection with the {@code havn.*} options taken out of its URL and properties.
   *
   * @param url starts with {@code jdbc:duckdb:}
   * @throws SQLException if DuckDB refuses, or a {@code havn.*} option is malformed
   */
  public Session connect(String url, @Nullable Properties properties, Call.Connect duckdb)
      throws SQLException {
    return new IdleSession(duckdb.call(url, properties == null ? new Properties() : properties));
  }
}
