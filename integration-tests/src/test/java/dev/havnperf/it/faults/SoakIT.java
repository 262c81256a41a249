package dev.havnperf.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.havnperf.it.support.Attachment;
import dev.havnperf.it.support.Connections;
import dev.havnperf.it.support.DuckDb;
import dev.havnperf.it.support.Jvm;
import dev.havnperf.it.support.Outcome;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** 100,000 builds on 10,000 connections leave heap, threads and file handles flat. */
@EnabledOnOs({OS.LINUX, OS.MAC})
class SoakIT {
  private static final int CONNECTIONS = 10_000;
  private static final int BUILDS_EACH = 10;
  private static final int SAMPLES = 10;

  @TempDir Path temp;

  @Test
  void aLongLivedApplicationStaysFlat() throws Exception {
    Path underDriver = Files.createDirectory(temp.resolve("driver"));
    Path underAgent = Files.createDirectory(temp.resolve("agent"));
    CompletableFuture<Outcome> driver =
        CompletableFuture.supplyAsync(() -> soak(underDriver, Attachment.DRIVER));

    assertFlat(soak(underAgent, Attachment.AGENT));
    assertFlat(driver.get());
  }

  private static Outcome soak(Path folder, Attachment attachment) {
    return Jvm.untuned(folder)
        .options("-Xmx128m", "-XX:+UseSerialGC")
        .with(DuckDb.V2_0)
        .attach(attachment)
        .timeout(Duration.ofMinutes(10))
        .run(Application.class);
  }

  private static void assertFlat(Outcome outcome) {
    List<String> lines = outcome.succeeded().out().lines().toList();
    List<Sample> samples = lines.subList(0, SAMPLES).stream().map(Sample::parse).toList();
    // The first sample comes after 10,000 builds, when every bounded cache is full.
    Sample early = samples.get(0);
    Sample last = samples.get(SAMPLES - 1);

    assertThat(outcome.err()).doesNotContain("WARNING");
    assertThat(lines.get(SAMPLES)).isEqualTo("mirrored " + CONNECTIONS * BUILDS_EACH);
    assertThat(last.heapBytes())
        .as("heap in %s", samples)
        .isLessThan(early.heapBytes() + (2 << 20));
    assertThat(last.threads())
        .as("threads in %s", samples)
        .isLessThanOrEqualTo(early.threads() + 2);
    assertThat(last.openFiles())
        .as("files in %s", samples)
        .isLessThanOrEqualTo(early.openFiles() + 2);
  }

  record Sample(long heapBytes, long threads, long openFiles) {
    static Sample parse(String line) {
      String[] figures = line.split(" ", -1);
      return new Sample(
          Long.parseLong(figures[0]), Long.parseLong(figures[1]), Long.parseLong(figures[2]));
    }
  }

  /** Keeps its database open, as a server does, while connections come and go. */
  public static final class Application {
    private static final String DATABASE = ":memory:soak;threads=1";

    public static void main(String[] arguments) throws SQLException {
      try (Connection keeper = Connections.open(DATABASE)) {
        long mirrored = 0;
        for (int opened = 1; opened <= CONNECTIONS; opened++) {
          try (Connection connection = Connections.open(DATABASE);
              Statement statement = connection.createStatement()) {
            for (int i = 0; i < BUILDS_EACH; i++) {
              statement.execute(
                  "CREATE OR REPLACE TABLE m"
                      + (opened * BUILDS_EACH + i) % 500
                      + " AS SELECT "
                      + opened
                      + " AS n");
            }
          }
          if (opened % (CONNECTIONS / SAMPLES) == 0) {
            // Reading _havn also empties the queues, so that samples are alike.
            mirrored = countMirrored(keeper);
            printSample();
          }
        }
        System.out.println("mirrored " + mirrored);
      }
    }

    private static long countMirrored(Connection connection) throws SQLException {
      try (Statement statement = connection.createStatement();
          var count = statement.executeQuery("SELECT count(*) FROM _havn.model_perf")) {
        return count.next() ? count.getLong(1) : 0;
      }
    }

    private static void printSample() {
      // The second collection takes what the first one's finalizers let go.
      System.gc();
      System.runFinalization();
      System.gc();
      System.out.println(
          ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed()
              + " "
              + ManagementFactory.getThreadMXBean().getThreadCount()
              + " "
              + ((UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean())
                  .getOpenFileDescriptorCount());
    }

    private Application() {}
  }
}
