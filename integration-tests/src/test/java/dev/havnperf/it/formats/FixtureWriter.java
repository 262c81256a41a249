package dev.havnperf.it.formats;

import dev.havnperf.it.support.Attachment;
import dev.havnperf.it.support.DuckDb;
import dev.havnperf.it.support.Jvm;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Writes a new format's fixture with the packaged jars, to the zip file that its argument names. A
 * released fixture is never written again.
 */
public final class FixtureWriter {
  private FixtureWriter() {}

  public static void main(String[] arguments) throws IOException {
    Path folder = Files.createTempDirectory("fixture");
    Files.writeString(
        folder.resolve("project.yml"),
        """
        performance:
          retention_days: 36500
          advice:
            min_duration_ms: 0
        """);
    // The oldest DuckDB, whose files every later one opens.
    Jvm pipeline =
        Jvm.in(folder)
            .with(DuckDb.V1_4)
            .attach(Attachment.DRIVER)
            .options("-Duser.name=etl", "-Duser.timezone=Europe/Oslo");
    for (int night = 0; night < 5; night++) {
      pipeline.run(Night.class, "1").succeeded();
    }
    pipeline.run(Night.class, "5000").succeeded();
    Jvm.in(folder).havnPerf("--regressions").succeeded();
    Jvm.in(folder)
        .options("-Duser.name=etl")
        .havnPerf("totals", "--dismiss", "order_by_non_final", "--note", "wanted")
        .succeeded();
    // This brings the analyzer's records into _havn, and leaves a journal that is not compacted.
    pipeline.run(Night.class, "1").succeeded();

    try (FileSystem zip = FileSystems.newFileSystem(Path.of(arguments[0]), Map.of("create", true));
        Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.skip(1).toList()) {
        Files.copy(file, zip.getPath(folder.relativize(file).toString()));
      }
    }
  }
}
