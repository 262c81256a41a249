package dev.havnperf.it.behaviour.metadata;

import java.sql.Connection;
import java.util.Random;

/** DDL, DML, transactions and look-ups over so few names that they keep colliding. */
final class RandomSteps {
  static final String[] SET_UP = {
    "CREATE SCHEMA s",
    "ATTACH ':memory:' AS lake",
    "CREATE TABLE a_b (id INT NOT NULL, x DECIMAL(9, 2) DEFAULT 1.5)",
    "CREATE TABLE s.t (id BIGINT, y VARCHAR)"
  };

  private static final String[] NAMES = {"t", "t", "T", "a_b", "a_b", "axb", "Öl", "it's; --"};
  private static final String[] TYPES = {
    "INT", "VARCHAR DEFAULT 'x'", "DECIMAL(5, 1)", "DATE", "UUID", "INT[]", "STRUCT(a INT)"
  };

  private final Random random;
  private final KeptStatements keptDdl = new KeptStatements();
  private final KeptStatements keptLookUp = new KeptStatements();
  private String lastName = NAMES[0];

  RandomSteps(Random random) {
    this.random = random;
  }

  Step next() {
    int die = random.nextInt(100);
    if (die < 42) {
      return lookUp();
    }
    if (die < 68) {
      return Step.sql(ddl());
    }
    if (die < 74) {
      return preparedLongBefore();
    }
    if (die < 86) {
      return transactionControl();
    }
    if (die < 93) {
      return disguisedDdl();
    }
    return die < 97 ? Step.sql(dml()) : sweepingChange();
  }

  private Step lookUp() {
    String name = random.nextInt(4) == 0 ? pick(NAMES) : lastName;
    String literal = "'" + name.replace("'", "''") + "'";
    String catalog = pick(null, null, null, "memory", "lake", "temp");
    String schema = pick(null, null, null, "main", "s", "%");
    return switch (random.nextInt(12)) {
      case 0, 1 -> Step.tables(catalog, schema, name, (String[]) null);
      case 2 ->
          Step.tables(catalog, schema, pick("%", "a%", "a\\_b"), "VIEW", "BASE TABLE", "TABLE");
      case 3, 4, 5 -> Step.columns(catalog, schema, name, pick(null, "%", "%", "i_"));
      case 6 -> Step.columns(catalog, schema, pick("_", "a%b"), null);
      case 7 ->
          Step.prepared(
              """
              SELECT column_name, data_type, is_nullable, column_default, numeric_scale, \
              column_comment FROM system.information_schema.columns WHERE table_name = ? \
              AND lower(table_schema) = ? AND table_catalog = current_database() \
              ORDER BY ordinal_position""",
              name,
              pick("main", "s"));
      case 8 ->
          Step.sql(
              """
              SELECT table_catalog, table_name AS n, table_type FROM information_schema.tables \
              WHERE table_schema = current_schema() AND table_catalog = 'memory' \
              AND table_name = \
              """
                  + literal);
      case 9 ->
          Step.sql(
              "SELECT count(*) FROM information_schema.columns WHERE lower(table_name) = "
                  + literal);
      case 10 -> Step.prepared("SELECT 1 FROM duckdb_tables() WHERE table_name = ?", name);
      default ->
          Step.prepared(
              "SELECT count(*) FROM information_schema.schemata WHERE schema_name = ?",
              pick("s", "S"));
    };
  }

  private String ddl() {
    String column = pick("id", "x", "y");
    return switch (random.nextInt(16)) {
      case 0, 1 -> create("TABLE") + " (id " + pick(TYPES) + ", x " + pick(TYPES) + ")";
      case 2, 3, 4 -> create("TABLE") + " AS SELECT 1 AS id, 'a' AS " + pick("x", "y");
      case 5 -> create("VIEW") + " AS " + pick("SELECT 1 AS v", "FROM a_b", "FROM s.t");
      case 6, 7 -> "DROP " + pick("TABLE ", "TABLE IF EXISTS ", "VIEW ") + relation();
      case 8, 9 ->
          "ALTER " + pick("TABLE ", "TABLE ", "VIEW ") + relation() + " RENAME TO " + name();
      case 10 -> "ALTER TABLE " + relation() + " ADD COLUMN " + column + " " + pick(TYPES);
      case 11 -> "ALTER TABLE " + relation() + pick(" DROP x", " DROP id", " RENAME x TO y");
      case 12 ->
          "ALTER TABLE %s ALTER %s %s"
              .formatted(relation(), column, pick("TYPE TEXT", "SET NOT NULL", "SET DEFAULT NULL"));
      case 13 -> "COMMENT ON TABLE " + relation() + " IS " + pick("'a; --'", "NULL");
      case 14 -> "COMMENT ON COLUMN " + relation() + "." + column + " IS " + pick("$$'$$", "NULL");
      default -> "CREATE SCHEMA " + pick("IF NOT EXISTS s", "S", "lake.s");
    };
  }

  private String create(String kind) {
    String how = pick("%s", "OR REPLACE %s", "OR REPLACE %s", "%s IF NOT EXISTS");
    return random.nextInt(5) == 0
        ? "CREATE " + how.formatted("TEMP " + kind) + " " + name()
        : "CREATE " + how.formatted(kind) + " " + relation();
  }

  private String dml() {
    return pick("INSERT INTO %s (id) SELECT NULL", "DELETE FROM %s", "SELECT count(*) FROM %s")
        .formatted(relation());
  }

  private Step transactionControl() {
    return switch (random.nextInt(10)) {
      case 0, 1 -> Step.sql("BEGIN");
      case 2, 3 -> Step.sql("COMMIT");
      case 4 -> Step.sql("ROLLBACK");
      case 5 -> Step.doing("auto-commit off", connection -> connection.setAutoCommit(false));
      case 6, 7 -> Step.doing("auto-commit on", connection -> connection.setAutoCommit(true));
      case 8 -> Step.doing("commit()", Connection::commit);
      default -> Step.doing("rollback()", Connection::rollback);
    };
  }

  private Step disguisedDdl() {
    String ddl = ddl();
    return switch (random.nextInt(8)) {
      case 0 -> Step.prepared(ddl);
      case 1 -> Step.batch(ddl, ddl());
      case 2 -> Step.sql(ddl + "; " + ddl());
      case 3 -> Step.sql(ddl + "; SELECT error('stop'); " + ddl());
      case 4 -> Step.sql("BEGIN; " + ddl + "; " + pick("COMMIT", "ROLLBACK", "SELECT 1"));
      case 5 -> Step.sql("/* ' */ SELECT '--', $$/*$$ AS \"'\"; " + ddl + " -- '");
      case 6 -> {
        String script = ddl + "; SELECT 1";
        yield Step.doing("only prepare " + script, c -> c.prepareStatement(script).close());
      }
      default -> {
        Step explain = Step.sql("EXPLAIN ANALYZE " + ddl);
        yield Step.doing(explain.description(), connection -> explain.work().on(connection));
      }
    };
  }

  private Step preparedLongBefore() {
    return switch (random.nextInt(6)) {
      case 0 -> keptDdl.prepare(ddl());
      case 1, 2 -> keptDdl.execute();
      case 3 ->
          keptLookUp.prepare(
              "SELECT count(*) FROM information_schema.tables WHERE table_schema = current_schema()"
                  + " AND table_catalog = current_database() AND table_name = 't'");
      default -> keptLookUp.execute();
    };
  }

  private Step sweepingChange() {
    if (random.nextInt(5) == 0) {
      String schema = pick("main", "s");
      return Step.doing("setSchema " + schema, connection -> connection.setSchema(schema));
    }
    return Step.sql(
        pick(
            "USE memory.s",
            "USE lake",
            "USE memory",
            "SET search_path = 'memory.s,lake.main'",
            "RESET search_path",
            "DROP SCHEMA s CASCADE",
            "DROP TABLE " + relation() + " CASCADE",
            "ATTACH IF NOT EXISTS ':memory:' AS lake"));
  }

  private String relation() {
    return pick("", "", "", "", "main.", "s.", "S.", "lake.", "memory.main.") + name();
  }

  private String name() {
    lastName = pick(NAMES);
    return '"' + lastName + '"';
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
