package dev.havnperf.jdbc.wrapper;

import dev.havnperf.core.forwarding.ForwardingResultSet;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** A result that leads back to the wrappers, and records nothing. Not thread-safe. */
public final class WrappedResultSet extends ForwardingResultSet {
  private final RecordingConnection connection;
  private @Nullable Statement statement;

  /**
   * The statement is null for a result of {@code DatabaseMetaData}, whose statement is DuckDB's.
   */
  WrappedResultSet(RecordingConnection connection, @Nullable Statement statement, ResultSet raw) {
    super(raw);
    this.connection = connection;
    this.statement = statement;
  }

  boolean wraps(ResultSet raw) {
    return delegate == raw;
  }

  @Override
  public @Nullable Statement getStatement() throws SQLException {
    Statement raw = delegate.getStatement(); // Fails on a closed result.
    if (statement == null && raw != null) {
      statement = connection.wrap(raw);
    }
    return statement;
  }

  @Override
  public <T> T unwrap(Class<T> type) throws SQLException {
    return Unwrapping.unwrap(this, delegate, type, connection.session());
  }

  @Override
  public boolean isWrapperFor(Class<?> type) throws SQLException {
    return Unwrapping.isWrapperFor(this, delegate, type);
  }
}
