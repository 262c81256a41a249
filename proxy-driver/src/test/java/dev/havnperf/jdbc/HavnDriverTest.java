package dev.havnperf.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBResultSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HavnDriverTest {
  private static final String MEMORY = "jdbc:havn:duckdb:";

  @TempDir Path folder;

  @Test
  void onlyHavnDriverRegistersItself() {
    assertThat(new HavnDuckDbDriver().acceptsURL("jdbc:duckdb:")).isTrue();

    assertThat(DriverManager.drivers())
        .hasAtLeastOneElementOfType(HavnDriver.class)
        .doesNotHaveAnyElementsOfTypes(HavnDuckDbDriver.class);
  }

  @Test
  void leavesOtherUrlsToOtherDrivers() throws SQLException {
    assertThat(new HavnDriver().connect("jdbc:duckdb:", null)).isNull();
    assertThat(new HavnDuckDbDriver().connect(MEMORY, null)).isNull();
    assertThat(new HavnDriver().acceptsURL(null)).isFalse();
  }

  @Test
  void cutsItsPrefixOnlyFromTheStartOfTheUrl() throws SQLException {
    String database = ":memory:jdbc:havn:duckdb:";
    try (Connection connection = DriverManager.getConnection(MEMORY + database)) {
      assertThat(connection.getMetaData().getURL()).isEqualTo("jdbc:duckdb:" + database);
    }
  }

  @Test
  void statementsResultsAndMetadataLeadBackToTheWrapper() throws SQLException {
    try (Connection connection = DriverManager.getConnection(MEMORY);
        PreparedStatement statement = connection.prepareStatement("SELECT 1");
        ResultSet result = statement.executeQuery();
        ResultSet schemas = connection.getMetaData().getSchemas()) {
      assertThat(statement.getConnection()).isSameAs(connection);
      assertThat(result.getStatement()).isSameAs(statement);
      assertThat(statement.getResultSet()).isSameAs(result);
      assertThat(connection.getMetaData().getConnection()).isSameAs(connection);
      assertThat(schemas.getStatement()).isSameAs(schemas.getStatement());
      assertThat(schemas.getStatement().getConnection()).isSameAs(connection);
    }
  }

  @Test
  void unwrapsToItselfAndToDuckDbsOwnTypes() throws SQLException {
    try (Connection connection = DriverManager.getConnection(MEMORY);
        Statement statement = connection.createStatement()) {
      statement.execute("CREATE TABLE t (i INTEGER)");
      try (DuckDBAppender appender =
          connection.unwrap(DuckDBConnection.class).createAppender("t")) {
        appender.beginRow().append(42).endRow();
      }
      ResultSet result = statement.executeQuery("FROM t");

      assertThat(result.next()).isTrue();
      assertThat(result.unwrap(DuckDBResultSet.class).getInt(1)).isEqualTo(42);
      assertThat(connection.unwrap(Connection.class)).isSameAs(connection);
      assertThat(connection.unwrap(connection.getClass())).isSameAs(connection);
      assertThat(connection.isWrapperFor(DuckDBConnection.class)).isTrue();
      assertThat(connection.isWrapperFor(String.class)).isFalse();
      assertThatThrownBy(() -> connection.unwrap(String.class)).isInstanceOf(SQLException.class);
    }
  }

  @Test
  void listsDuckDbsProperties() throws SQLException {
    DriverPropertyInfo[] properties =
        new HavnDriver().getPropertyInfo(MEMORY + ";havn.mirror=false", new Properties());

    assertThat(properties).extracting(property -> property.name).contains("threads");
  }

  @Test
  void theDataSourceTakesEitherUrlAndItsProperties() throws SQLException {
    Properties properties = new Properties();
    properties.setProperty("jdbc_auto_commit", "false");
    for (String prefix : new String[] {MEMORY, "jdbc:duckdb:"}) {
      HavnDataSource source = new HavnDataSource(prefix + folder.resolve("w.duckdb"));
      source.setProperties(properties);
      try (Connection connection = source.getConnection("nobody", "unused")) {
        assertThat(connection).isNotInstanceOf(DuckDBConnection.class);
        assertThat(connection.getAutoCommit()).isFalse();
      }
    }
  }

  @Test
  void theDataSourceNamesTheUrlsItTakesButNotTheOneItGot() {
    assertThatThrownBy(() -> new HavnDataSource("jdbc:other:x;token=s3cret").getConnection())
        .hasMessageContaining("jdbc:havn:duckdb:<path>")
        .hasMessageNotContaining("s3cret");
  }
}
