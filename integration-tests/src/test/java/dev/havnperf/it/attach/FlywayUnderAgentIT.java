package dev.havnperf.it.attach;

import static dev.havnperf.it.support.Attachment.AGENT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.havnperf.it.support.DuckDb;
import dev.havnperf.it.support.Jars;
import dev.havnperf.it.support.Jvm;
import java.nio.file.Files;
import java.nio.file.Path;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Flyway also stands for an application that brings its own Jackson. */
class FlywayUnderAgentIT {
  @TempDir Path folder;

  @Test
  void migrationsAreRecordedAndFlywaysBookkeepingIsNot() throws Exception {
    Path migrations = Files.createDirectory(folder.resolve("sql"));
    Files.writeString(migrations.resolve("V1__orders.sql"), OneBuild.SQL + ";");
    Files.writeString(
        migrations.resolve("V2__totals.sql"),
        "CREATE TABLE totals AS SELECT sum(range) AS total FROM orders;");

    Jvm.in(folder)
        .with(DuckDb.V2_0)
        .attach(AGENT)
        .classPath(Jars.named("flyway", "jackson", "gson"))
        .run(Migrate.class, "jdbc:duckdb:w.duckdb")
        .succeeded();

    assertThat(Recorded.builds(folder.resolve("w.duckdb")))
        .containsExactlyInAnyOrder(OneBuild.RECORDED, "main.totals+plan");
  }

  static final class Migrate {
    private Migrate() {}

    public static void main(String[] arguments) {
      Flyway.configure()
          .dataSource(arguments[0], null, null)
          .locations("filesystem:sql")
          .load()
          .migrate();
    }
  }
}
