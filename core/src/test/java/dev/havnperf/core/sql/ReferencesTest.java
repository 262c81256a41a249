package dev.havnperf.core.sql;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReferencesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      emptyValue = "",
      textBlock =
          """
          CREATE TABLE t AS SELECT x, y FROM a, s.b x, "C".d.e ORDER BY x, y     | a s.b c.d.e
          FROM a JOIN b ON f(a.x, b.y) LEFT JOIN c USING (k, l), d               | a b c d
          FROM (a JOIN b USING (k)), LATERAL (FROM c), unnest(a.l)               | a b c
          SELECT (SELECT 1 FROM a) FROM b WHERE x IN (FROM c) AND EXISTS (TABLE d) | a b c d
          FROM a UNION ALL FROM b EXCEPT SELECT x, y FROM a                      | a b
          WITH x AS (FROM a), y(k) AS MATERIALIZED (FROM x) FROM y, b            | a b
          WITH a AS (FROM a) FROM a                                              | a
          WITH RECURSIVE r AS (FROM a UNION FROM r) FROM r                       | a
          FROM (WITH x AS (FROM a) FROM x), x                                    | a x
          SELECT extract(year FROM d), trim(BOTH FROM s), x IS DISTINCT FROM y FROM a | a
          SELECT t.from, 1 AS from, 'FROM b' /* FROM c */ FROM a t               | a
          FROM x: a, y: b                                                        | a b
          PIVOT a ON x, y USING sum(z)                                           | a
          FROM a PIVOT (sum(x) FOR y IN (1, 2)), b                               | a b
          FROM (VALUES (1), (2)) v(x), range(3), a                               | a
          FROM query_table('s.a')                                                | s.a
          FROM a JOIN b ON CASE WHEN a.x THEN 1 END = b.x, c                     | a b c
          INSERT INTO t (x, y) SELECT x, y FROM a                                | a
          INSERT INTO t FROM a ON CONFLICT (k) DO UPDATE SET x = 1, y = 2        | a
          UPDATE t SET x = 1, y = 2 FROM a, b WHERE t.k = a.k                    | a b
          DELETE FROM t USING a, b WHERE k IN (SELECT k FROM c)                  | a b c
          MERGE INTO t USING a USING (k) WHEN MATCHED THEN UPDATE SET x = 1, y = 2 | a
          COPY a (x) TO 'f.csv'                                                  | a
          COPY (FROM a) TO 'f.csv' (FORMAT csv, HEADER)                          | a
          DROP TABLE t                                                           | ``
          """)
  void findsTheRelationsThatAreRead(String sql, String relations) {
    assertThat(references(sql).relations().stream().map(Object::toString).collect(joining(" ")))
        .isEqualTo(relations);
  }

  @Test
  void findsFilesWithoutTheirSecrets() {
    References references =
        references(
            """
            FROM 'a.csv', "b.parquet", read_json(['c.json', 'd.json'], format = 'array'),
              read_csv('https://me:pw@example.com/e.csv?sig=1'), read_csv('f' || x), 'plain'
            """);

    assertThat(references.files())
        .containsExactly("a.csv", "b.parquet", "c.json", "d.json", "https://example.com/e.csv");
    assertThat(references.relations()).containsExactly(RelationName.of("plain"));
    assertThat(references("COPY t FROM 'in.csv'").files()).containsExactly("in.csv");
  }

  @Test
  void findsFunctionsButNotKeywordsBeforeBrackets() {
    String sql =
        "SELECT Score(x), CAST(y AS DECIMAL(4)), sum(z) OVER () FROM range(3) WHERE x IN (1)";

    assertThat(references(sql).functions()).containsExactly("score", "sum", "range");
  }

  private static References references(String sql) {
    return Script.of(sql).statements().get(0).references();
  }
}
