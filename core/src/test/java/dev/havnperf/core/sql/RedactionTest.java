package dev.havnperf.core.sql;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RedactionTest {
  private static final String MARKER = "hunter2x";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CREATE SECRET (TYPE s3, KEY_ID 'a', SECRET 'hunter2x')",
        "CREATE OR REPLACE PERSISTENT SECRET s (TYPE http, EXTRA MAP {'X-Key': hunter2x})",
        "ATTACH 'host=db password=hunter2x' AS pg (TYPE postgres)",
        "ATTACH 'host=db password=''a hunter2x''' AS pg",
        "ATTACH 'postgres://me:a/hunter2x@db/x' AS pg",
        "ATTACH 'md:db?motherduck_token=hunter2x'",
        "ATTACH 'a.db' (ENCRYPTION_KEY 'hunter2x')",
        "SET some_extension_setting = 'hunter2x'",
        "SET VARIABLE v = $$hunter2x$$",
        "PRAGMA add_parquet_key('k', 'hunter2x')",
        "EXPLAIN ANALYZE SET s3_key TO hunter2x",
        "EXPLAIN (ANALYZE) CREATE SECRET (TYPE s3, ENDPOINT hunter2x)",
        "SELECT 1; SET x = 'hunter2x'",
        "FROM 'https://example.com/a.csv?X-Amz-Signature=hunter2x&b=1'",
        "FROM \"s3://key:hunter2x@bucket/a.csv\"",
        "FROM postgres_scan('hunter2x', 'public', 't')",
        "FROM read_api('u', api_key := 'hunter2x')",
        "FROM read_api('u', headers = MAP {'X-Key': 'hunter2x'})",
        "FROM scan('Server=db;Pwd={hunter2x};')",
        "COPY t TO 'a.parquet' (ENCRYPTION_CONFIG {footer_key: 'hunter2x'})",
        "SELECT 1 -- SET s3_secret_access_key = 'hunter2x'",
        "SELECT 1 /* https://me:hunter2x@example.com */",
        "CREATE SECRET (TYPE s3, SECRET 'hunter2x"
      })
  void removesASecretFromTheSql(String sql) {
    assertThat(Redaction.of(sql, false).sql()).doesNotContain(MARKER).contains(Secrets.MASK);
    assertThat(Redaction.of(sql, true).sql()).doesNotContain(MARKER);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CREATE TABLE t AS SELECT password_hash, 'a=b' FROM users WHERE token IS NULL -- it's fine",
        "FROM 's3://bucket/year=2024/part-?.parquet'",
        "FROM a JOIN b ON a.token = b.\"token\" AND b.kind = 'x'",
        "SELECT token::VARCHAR || 'x', 'mail@example.com' FROM t",
        "SET memory_limit = '4GB'",
        "ATTACH 'lake.db' AS lake (TYPE duckdb, READ_ONLY)"
      })
  void leavesOtherSqlAsItIs(String sql) {
    assertThat(Redaction.of("\uFEFF " + sql + "\r\n", false).sql()).isEqualTo(sql);
  }

  @Test
  void removesASecretWhereDuckDbRepeatsIt() {
    Redaction redaction = Redaction.of("FROM postgres_scan('db hunter2x', 'a', 'b')", false);

    assertThat(redaction.planDetail("Source: db hunter2x")).isEqualTo("Source: ***");
    assertThat(redaction.error("IO Error: db hunter2x is down\n\nLINE 1: ...scan('db hunt"))
        .isEqualTo("IO Error: *** is down");
  }

  @Test
  void keepsAnOrdinaryErrorWhole() {
    String error = "Binder Error: no column \"x\"\n\nLINE 1: SELECT x, 'y'";

    assertThat(Redaction.of("SELECT x, 'y'", false).error(error)).isEqualTo(error);
  }

  @Test
  void hidesBoundValuesInPlansAndErrors() {
    Redaction redaction = Redaction.of("INSERT INTO t SELECT id FROM s WHERE name = ?", false);

    assertThat(redaction.planDetail("name='it''s' AND #0>4.5")).isEqualTo("name=? AND #0>?");
    assertThat(redaction.error("Conversion Error: Could not convert 'it's' to INT32"))
        .isEqualTo("Conversion Error: Could not convert ? to INT32");
    assertThat(redaction.error("Constraint Error: Duplicate key \"id: 77\" in \"t\"\nRow: 77"))
        .isEqualTo("Constraint Error: Duplicate key ? in \"t\"");
  }

  @Test
  void masksEveryLiteralOnRequest() {
    Redaction redaction = Redaction.of("SELECT a1, 1.5, E'x\\'y', $$z$$ FROM t LIMIT 3", true);

    assertThat(redaction.sql()).isEqualTo("SELECT a1, ?, ?, ? FROM t LIMIT ?");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          jdbc:duckdb:a.db;s3_secret_access_key=k;threads=2 | jdbc:duckdb:a.db;s3_secret_access_key=***;threads=2
          GET https://me:p@ss@example.com/a?b=c failed      | GET https://***@example.com/a?*** failed
          Authorization: Bearer abc                         | Authorization: ***
          {"access_token": "abc", "n": 1}                   | {"access_token": ***, "n": 1}
          Invalid token: near the end                       | Invalid token: near the end
          """)
  void stripsTextThatIsNoSql(String text, String stripped) {
    assertThat(Secrets.strip(text)).isEqualTo(stripped);
  }
}
