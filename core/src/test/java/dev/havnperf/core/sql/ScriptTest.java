package dev.havnperf.core.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptTest {
  @Test
  void splitsAtSemicolonsAndLeavesOutEmptyStatements() {
    Script script = Script.of(";SELECT 1;; /* nothing */ ;\nDROP TABLE t; -- done");

    assertThat(texts(script)).containsExactly("SELECT 1", "\nDROP TABLE t");
    assertThat(script.statements().get(1).offset()).isEqualTo(script.text().indexOf('\n'));
    assertThat(script.certain()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " \n", ";", "-- a; b", "/* a; /* b; */ c; */", "\uFEFF"})
  void findsNoStatementInBlankText(String sql) {
    assertThat(Script.of(sql).statements()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'a;b'",
        "'it''s; --'",
        "'/*'",
        "'\\'",
        "E'\\'; --'",
        "e'\\\\'",
        "1 AS \"a;\"\"--\"",
        "$$;'--$$",
        "$tag$ $$; $ta$ /* $tag$",
        "1 AS a$$b",
        "$1",
        "1 /* ; ' /* ; */ \" */",
        "1 -- ; ' /*\n",
        "1 -- ; ' /*\r"
      })
  void quotesAndCommentsHideNothingThatFollows(String expression) {
    Script script = Script.of("SELECT " + expression + ";DROP TABLE t");

    assertThat(texts(script)).containsExactly("SELECT " + expression, "DROP TABLE t");
    assertThat(script.certain()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT 'a",
        "SELECT E'a\\'",
        "SELECT \"a",
        "SELECT $$a",
        "SELECT $a$ b $A$",
        "SELECT 1 /* a /* b */",
        "SELECT (1; SELECT 2)",
        "SELECT 1 AS `a`",
        "/* it's */ CREATE TABLE t\u00A0 AS SELECT 1",
        "SELECT E'\\''; SELECT '\u00A0'",
        "SELECT E'a'\n'\\''",
        "SELECT 1\0; DROP TABLE t"
      })
  void isUncertainWhereDuckDbMightSplitElsewhere(String sql) {
    assertThat(Script.of(sql).certain()).isFalse();
  }

  @Test
  void readsAFileSavedOnWindowsLikeAnyOther() {
    String clean = "-- havn: model=a\nCREATE TABLE t AS\nFROM s;\nDROP TABLE s; -- havn: run=7\n";
    List<SqlStatement> expected = Script.of(clean).statements();
    List<SqlStatement> saved = Script.of("\uFEFF" + clean.replace("\n", "\r\n")).statements();

    assertThat(saved).hasSize(2);
    for (int i = 0; i < saved.size(); i++) {
      assertThat(saved.get(i).action()).isEqualTo(expected.get(i).action());
      assertThat(saved.get(i).hints()).isEqualTo(expected.get(i).hints());
      assertThat(Fingerprint.of(saved.get(i).text()))
          .isEqualTo(Fingerprint.of(expected.get(i).text()));
    }
  }

  @Test
  void readsHintsFromComments() {
    String sql =
        """
        /* {"app": "dbt", "node_id": "model.shop.orders"} */ /* SQLMESH_PLAN: 9f3c */
        SELECT 1 /* havn: model=Gold.Orders, run="nightly 7" */
        """;

    assertThat(Script.of(sql).statements().get(0).hints())
        .isEqualTo(new Hints("gold.orders", "nightly 7", "model.shop.orders", "9f3c"));
  }

  @Test
  void aHintBelongsToOneStatementAndNeverComesFromALiteral() {
    String sql =
        """
        SELECT 1; -- havn: model=first
        -- havn: model=second
        SELECT 2;
        SELECT '/* havn: model=third */'; /* the model=x of havn: */
        """;

    assertThat(Script.of(sql).statements())
        .extracting(statement -> statement.hints().model())
        .containsExactly("first", "second", null);
  }

  private static List<String> texts(Script script) {
    return script.statements().stream().map(SqlStatement::text).toList();
  }
}
