package dev.havnperf.core.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.havnperf.core.sql.Action.Content;
import dev.havnperf.core.sql.Action.IfExists;
import dev.havnperf.core.sql.Action.Reach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ClassifierTest {
  private static final RelationName T = RelationName.of("s", "t");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          CREATE TABLE s.t AS SELECT 1                            | false | FAIL    | QUERY
          create or replace table "S" . 't' as from u             | false | REPLACE | QUERY
          CREATE/**/TEMP/**/TABLE s.t(a, b) AS VALUES (1, 2)      | true  | FAIL    | QUERY
          CREATE LOCAL TEMPORARY TABLE IF NOT EXISTS s.t AS (FROM u) | true | SKIP  | QUERY
          CREATE TABLE s.t AS WITH a AS (FROM u LIMIT 0) FROM a   | false | FAIL    | QUERY
          CREATE TABLE s.t AS FROM u WHERE 1=0 UNION FROM v       | false | FAIL    | QUERY
          CREATE TABLE s.t AS FROM u WHERE 1=0 OR a               | false | FAIL    | QUERY
          CREATE TABLE s.t AS FROM u LIMIT 0 + 5                  | false | FAIL    | QUERY
          CREATE TABLE s.t AS SELECT count(*) FILTER (WHERE false) | false | FAIL   | QUERY
          CREATE TABLE s.t AS FROM u WHERE a AND 1 = 0            | false | FAIL    | EMPTY_QUERY
          CREATE TABLE s.t AS (SELECT * FROM u WHERE false LIMIT 0) | false | FAIL  | EMPTY_QUERY
          CREATE TABLE s.t AS FROM u WITH NO DATA                 | false | FAIL    | EMPTY_QUERY
          CREATE TABLE s.t (a INT, b INT AS (a + 1))              | false | FAIL    | COLUMNS
          """)
  void recognisesANewTable(String sql, boolean temporary, IfExists ifExists, Content content) {
    assertThat(action(sql)).isEqualTo(new Action.CreateTable(T, temporary, ifExists, content));
  }

  @Test
  void recognisesANewView() {
    assertThat(action("CREATE OR REPLACE TEMP VIEW s.t (a) AS SELECT 1"))
        .isEqualTo(new Action.CreateView(T, true, IfExists.REPLACE));
    assertThat(action("CREATE RECURSIVE VIEW s.t (a) AS SELECT 1"))
        .isEqualTo(new Action.CreateView(T, false, IfExists.FAIL));
  }

  @Test
  void foldsOnlyAsciiLettersAndKeepsTheSpelling() {
    RelationName target = ((Action.Drop) action("DROP TABLE \"A.\"\"b\".ÉtÉ_X")).target();

    assertThat(target.parts()).containsExactly("a.\"b", "ÉtÉ_x");
    assertThat(target.spelling()).isEqualTo("ÉtÉ_X");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          INSERT INTO s.t VALUES (1, (SELECT 2))                        | false | false | false
          INSERT INTO s.t (values) VALUES (?) RETURNING a               | false | false | true
          INSERT INTO s.t DEFAULT VALUES                                | false | false | false
          INSERT INTO s.t SELECT ?, ? WHERE NOT EXISTS (FROM s.t)       | false | false | false
          INSERT INTO s.t BY NAME FROM u                                | true  | false | false
          INSERT INTO s.t (a) (SELECT ? FROM u)                         | true  | false | false
          WITH a AS (FROM u), b(c) AS (FROM a) INSERT INTO s.t FROM b   | true  | false | false
          INSERT OR REPLACE INTO s.t FROM u                             | true  | true  | false
          INSERT INTO s.t AS x FROM u ON CONFLICT DO NOTHING            | true  | true  | false
          """)
  void tellsALoadOfRowsFromAnInsertedQuery(
      String sql, boolean fromQuery, boolean upsert, boolean returning) {
    assertThat(action(sql)).isEqualTo(new Action.Insert(T, fromQuery, upsert, returning));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                                   | ALL
          WHERE true                           | ALL
          WHERE 1 = 1                          | ALL
          WHERE id = ?                         | KEYED
          WHERE a = 1 AND b IN (?, ?)          | KEYED
          WHERE a = b                          | SOME
          WHERE a >= 1                         | SOME
          WHERE a = 1 OR a = 2                 | SOME
          WHERE a BETWEEN 1 AND 2              | SOME
          WHERE a IN (SELECT 1 FROM u)         | SOME
          """)
  void tellsHowManyRowsAreAimedAt(String filter, Reach reach) {
    assertThat(action("DELETE FROM s.t " + filter)).isEqualTo(new Action.Delete(T, reach, false));
    assertThat(action("UPDATE s.t SET a = b IS DISTINCT FROM c " + filter + " RETURNING a"))
        .isEqualTo(new Action.Update(T, reach, false, true));
  }

  @Test
  void recognisesJoinedWrites() {
    assertThat(action("UPDATE s.t SET a = u.a FROM u WHERE u.k = 1"))
        .isEqualTo(new Action.Update(T, Reach.SOME, true, false));
    assertThat(action("DELETE FROM s.t USING u"))
        .isEqualTo(new Action.Delete(T, Reach.SOME, false));
    assertThat(action("MERGE INTO s.t x USING u USING (k) WHEN MATCHED THEN DELETE"))
        .isEqualTo(new Action.Merge(T, true, false));
    assertThat(action("MERGE INTO s.t USING (SELECT ? AS k) USING (k) WHEN MATCHED THEN DELETE"))
        .isEqualTo(new Action.Merge(T, false, false));
  }

  @Test
  void recognisesCopiesAndTruncation() {
    assertThat(action("COPY (FROM t) TO 'it''s.csv' (HEADER)"))
        .isEqualTo(new Action.CopyTo("it's.csv"));
    assertThat(action("COPY t (a) TO out.csv")).isEqualTo(new Action.CopyTo("out.csv"));
    assertThat(action("COPY t TO ?")).isEqualTo(new Action.CopyTo(null));
    assertThat(action("COPY s.t FROM 'in.csv'")).isEqualTo(new Action.CopyFrom(T));
    assertThat(action("TRUNCATE TABLE s.t")).isEqualTo(new Action.Truncate(T));
  }

  @Test
  void namesTheRelationThatDdlChanges() {
    assertThat(action("ALTER TABLE IF EXISTS s.t RENAME TO \"U\""))
        .isEqualTo(new Action.Rename(T, RelationName.of("u")));
    assertThat(action("ALTER TABLE s.t RENAME a TO b")).isEqualTo(new Action.Alter(T, false));
    assertThat(action("ALTER TABLE s.t ADD COLUMN a INT")).isEqualTo(new Action.Alter(T, false));
    assertThat(action("COMMENT ON COLUMN s.t.a IS 'b'")).isEqualTo(new Action.Alter(T, true));
    assertThat(action("COMMENT ON VIEW s.t IS NULL")).isEqualTo(new Action.Alter(T, true));
    assertThat(action("DROP VIEW IF EXISTS s.t RESTRICT")).isEqualTo(new Action.Drop(T, false));
    assertThat(action("DROP TABLE s.t CASCADE")).isEqualTo(new Action.Drop(T, true));
  }

  @Test
  void namesAnotherObjectOnlyWhereItIsSurelyAdded() {
    assertThat(action("CREATE SCHEMA IF NOT EXISTS s"))
        .isEqualTo(new Action.OtherDdl("schema", RelationName.of("s")));
    assertThat(action("CREATE OR REPLACE SCHEMA s")).isEqualTo(new Action.OtherDdl("schema", null));
    assertThat(action("DROP TYPE mood CASCADE")).isEqualTo(new Action.OtherDdl("type", null));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"ANALYZE", "ANALYSE VERBOSE", "(ANALYZE)", "(FORMAT json, ANALYZE false)"})
  void seesThroughExplainAnalyze(String options) {
    assertThat(action("EXPLAIN " + options + " DROP TABLE s.t"))
        .isEqualTo(new Action.ExplainAnalyze(new Action.Drop(T, false)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          USE lake.gold                          | schema            | lake
          SET SESSION search_path TO 'a,b'       | search_path       | a,b
          SET threads = DEFAULT                  | threads           |
          RESET GLOBAL memory_limit              | memory_limit      |
          SET TIME ZONE 'UTC'                    | timezone          | UTC
          PRAGMA enable_profiling = 'json'       | enable_profiling  | json
          PRAGMA disable_profiling               | disable_profiling |
          FROM enable_profiling()                | enable_profiling  |
          """)
  void recognisesSettings(String sql, String name, String value) {
    assertThat(action(sql)).isEqualTo(new Action.Configure(name, value));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          (SELECT 1) UNION (SELECT 2)                  | Read
          WITH RECURSIVE a(n) AS (SELECT 1) FROM a     | Read
          PIVOT t ON a                                 | Read
          DESCRIBE t                                   | Read
          EXPLAIN DROP TABLE t                         | Read
          EXPLAIN (FORMAT json) DROP TABLE t           | Read
          PRAGMA table_info(t)                         | Read
          SELECT checkpoint FROM t                     | Read
          START TRANSACTION                            | Begin
          END WORK                                     | Commit
          ABORT                                        | Rollback
          FORCE CHECKPOINT                             | Checkpoint
          CALL checkpoint()                            | Checkpoint
          FROM force_checkpoint()                      | Checkpoint
          CREATE TABLE checkpoint (a INT)              | CreateTable
          ATTACH 'a.db'                                | Attach
          DETACH a                                     | Detach
          PREPARE p (INT) AS DELETE FROM t             | Prepare
          EXECUTE p(1)                                 | Execute
          DEALLOCATE PREPARE p                         | Deallocate
          EXPORT DATABASE 'out'                        | Maintenance
          UPDATE EXTENSIONS                            | Maintenance
          """)
  void recognisesTheRest(String sql, String kind) {
    assertThat(action(sql).getClass().getSimpleName()).isEqualTo(kind);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CALL anything()",
        "FROM dbgen(sf = 0)",
        "IMPORT DATABASE 'in'",
        "PRAGMA import_database('in')",
        "COPY FROM DATABASE a TO b",
        "LOAD tpch",
        "DROP TABLE a, b",
        "DROP TABLE E'\\x41'",
        "ALTER TABLE a RENAME TO E'\\x41'",
        "DROP TABLE a PURGE",
        "ALTER TABLE a SET SCHEMA b",
        "ALTER TABLE a RENAME TO b.c",
        "ALTER DATABASE a SET ALIAS TO b",
        "CREATE TABLE a LIKE b",
        "CREATE TABLE a AS EXECUTE p",
        "CREATE SCHEMA s CREATE TABLE t (a INT)",
        "COMMENT ON COLUMN a IS 'b'",
        "ROLLBACK TO SAVEPOINT a",
        "WITH a AS (DELETE FROM t RETURNING *) FROM a",
        "FROBNICATE t"
      })
  void admitsWhatItDoesNotUnderstand(String sql) {
    assertThat(action(sql)).isInstanceOf(Action.Unknown.class);
  }

  private static Action action(String sql) {
    Script script = Script.of(sql);
    assertThat(script.statements()).hasSize(1);
    return script.statements().get(0).action();
  }
}
