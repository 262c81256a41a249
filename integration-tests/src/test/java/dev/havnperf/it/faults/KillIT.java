package dev.havnperf.it.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.havnperf.core.history.HistoryFolder;
import dev.havnperf.it.support.Attachment;
import dev.havnperf.it.support.Connections;
import dev.havnperf.it.support.DuckDb;
import dev.havnperf.it.support.Jvm;
import java.io.BufferedReader;
import java.io.File;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** {@code kill -9} at seeded random moments. */
class KillIT {
  private static final String FOREVER = Integer.toString(Integer.MAX_VALUE);
  private static final Duration PROMISE = Duration.ofSeconds(1);

  private final Random random = new Random(9);
  @TempDir Path temp;

  @ParameterizedTest
  @EnumSource(names = {"DRIVER", "AGENT"})
  void killsDuringJournalWritesAndMirroringLoseAndDoubleNothing(Attachment attachment)
      throws Exception {
    Jvm jvm = jvm().with(DuckDb.V2_0).attach(attachment);
    Map<String, Duration> ageAtKill = new LinkedHashMap<>();
    for (int round = 0; round < 2; round++) {
      ageAtKill.putAll(
          kill(jvm.command(Pipeline.class, "wh.duckdb", "journal" + round, "1", FOREVER), false));
      ageAtKill.putAll(
          kill(jvm.command(Pipeline.class, "wh.duckdb", "mirror" + round, FOREVER, "20"), true));
    }
    // Compaction must keep what the warehouse has yet to receive.
    jvm().havnPerf("--runs").succeeded();
    jvm.run(Pipeline.class, "wh.duckdb", "after", "1", "1").succeeded();

    Path warehouse = temp.resolve("wh.duckdb");
    List<String> promised = new ArrayList<>(ageAtKill.keySet());
    promised.removeIf(model -> ageAtKill.get(model).compareTo(PROMISE) <= 0);
    List<String> inFolder = Recorded.inFolder(HistoryFolder.beside(warehouse));
    assertThat(promised).isNotEmpty();
    assertThat(inFolder).containsAll(promised).doesNotHaveDuplicates();
    assertThat(Recorded.inWarehouse(warehouse).stream().sorted().toList())
        .isEqualTo(inFolder.stream().sorted().toList());
    assertThat(
            Connections.column(
                warehouse,
                "SELECT 'main.' || table_name FROM duckdb_tables() WHERE estimated_size = 10"))
        .containsAll(ageAtKill.keySet());
  }

  @Test
  void killsDuringCompactionLoseAndDoubleNothing() throws Exception {
    Jvm pipeline = jvm().with(DuckDb.V2_0).attach(Attachment.DRIVER);
    HistoryFolder folder = new HistoryFolder(temp.resolve("wh.duckdb.havn"));
    int rounds = 4;
    for (int round = 0; round < rounds; round++) {
      pipeline.run(Pipeline.class, "wh.duckdb", "r" + round, "1", "50").succeeded();
      int files = parquetFiles(folder);
      Process analyzer =
          jvm()
              .havnPerfCommand("--runs")
              .redirectOutput(Redirect.DISCARD)
              .redirectError(Redirect.INHERIT)
              .start();
      while (analyzer.isAlive() && parquetFiles(folder) == files) {
        LockSupport.parkNanos(500_000);
      }
      LockSupport.parkNanos(random.nextLong(1 + round * 25_000_000L));
      analyzer.destroyForcibly().waitFor();

      assertThat(parquetFiles(folder)).as("the compaction had begun").isGreaterThan(files);
      assertThat(Recorded.inFolder(folder.path()))
          .hasSize(50 * (round + 1))
          .doesNotHaveDuplicates();
    }

    assertThat(jvm().havnPerf("--runs", "--json").json())
        .hasSize(rounds)
        .allMatch(run -> run.get("builds").asInt() == 50);
  }

  /** Kills the pipeline two seconds or so into its builds; gives how old each build then was. */
  private Map<String, Duration> kill(ProcessBuilder pipeline, boolean whileClosing)
      throws Exception {
    Map<String, Long> builtAt = new LinkedHashMap<>();
    Process process = pipeline.redirectError(Redirect.INHERIT).start();
    try (BufferedReader output = process.inputReader(UTF_8)) {
      String line = output.readLine();
      long deadline =
          System.nanoTime() + Duration.ofMillis(1_500 + random.nextInt(1_000)).toNanos();
      while (System.nanoTime() < deadline || (whileClosing && !Pipeline.CLOSING.equals(line))) {
        assertThat(line).as("the pipeline's output").isNotNull();
        builtAt.put(line, System.nanoTime());
        line = output.readLine();
      }
      LockSupport.parkNanos(random.nextLong(30_000_000));
    } finally {
      process.destroyForcibly();
    }
    long killedAt = System.nanoTime();
    process.waitFor();
    builtAt.remove(Pipeline.CLOSING);
    Map<String, Duration> ages = new LinkedHashMap<>();
    builtAt.forEach((model, at) -> ages.put(model, Duration.ofNanos(killedAt - at)));
    return ages;
  }

  /** A killed JVM leaves DuckDB's unpacked library behind, so it gets a temp folder of its own. */
  private Jvm jvm() {
    return Jvm.in(temp).options("-Djava.io.tmpdir=" + temp);
  }

  private static int parquetFiles(HistoryFolder folder) {
    File[] files =
        folder.snapshot().toFile().listFiles(file -> file.getName().endsWith(".parquet"));
    return files == null ? 0 : files.length;
  }
}
