package dev.havnperf.analyzer.export;

import static io.openlineage.client.OpenLineage.RunEvent.EventType.COMPLETE;
import static io.openlineage.client.OpenLineage.RunEvent.EventType.FAIL;
import static io.openlineage.client.OpenLineage.RunEvent.EventType.START;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.havnperf.analyzer.cli.Cli;
import dev.havnperf.analyzer.store.Builds;
import io.openlineage.client.OpenLineage.InputDataset;
import io.openlineage.client.OpenLineage.OutputDataset;
import io.openlineage.client.OpenLineage.RunEvent;
import io.openlineage.client.OpenLineageClientUtils;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The events as OpenLineage's own client parses them. */
class OpenLineageTest {
  @TempDir Path folder;
  @AutoClose private final Receiver server = new Receiver();
  private Cli cli;

  @BeforeEach
  void recordARunAndConfigureTheServer() throws IOException {
    Nightly.recordIn(folder);
    Files.writeString(
        folder.resolve("project.yml"),
        """
        telemetry:
          openlineage: {enabled: yes, url: "%s", api_key: hunter2, namespace: shop}
        """
            .formatted(server.url()));
    cli = Cli.in(folder);
  }

  @Test
  void aBuildStartsAndThenCompletesOrFails() {
    cli.run("export", "openlineage").text();

    Receiver.Request request = server.requests().get(0);
    assertThat(request.path()).isEqualTo("/api/v1/lineage");
    assertThat(request.headers().getFirst("Authorization")).isEqualTo("Bearer hunter2");
    assertThat(posted())
        .extracting(
            RunEvent::getEventType, e -> e.getJob().getName(), e -> e.getEventTime().toInstant())
        .containsExactly(
            tuple(START, "gold.orders", Nightly.START),
            tuple(COMPLETE, "gold.orders", Nightly.ORDERS.at()),
            tuple(START, "gold.revenue", Nightly.START.plusSeconds(3)),
            tuple(FAIL, "gold.revenue", Nightly.REVENUE.at()));

    RunEvent complete = posted().get(1);
    RunEvent fail = posted().get(3);
    String warehouse = "duckdb://" + folder.resolve(Builds.WAREHOUSE);
    assertThat(complete.getRun().getRunId()).hasToString(Nightly.ORDERS.id());
    assertThat(complete.getInputs())
        .extracting(InputDataset::getNamespace, InputDataset::getName)
        .containsExactly(tuple(warehouse, "silver.orders"), tuple("s3://lake", "rates.parquet"));
    OutputDataset output = complete.getOutputs().get(0);
    assertThat(output.getNamespace()).isEqualTo(warehouse);
    assertThat(output.getName()).isEqualTo("gold.orders");
    assertThat(output.getOutputFacets().getOutputStatistics().getRowCount()).isEqualTo(1_000);
    assertThat(complete.getJob().getNamespace()).isEqualTo("shop");
    assertThat(complete.getJob().getFacets().getJobType().getProcessingType()).isEqualTo("BATCH");
    assertThat(complete.getJob().getFacets().getSql().getQuery())
        .isEqualTo(Nightly.ORDERS.details().sql());
    assertThat(complete.getRun().getFacets().getProcessing_engine().getVersion())
        .isEqualTo("2.0.0");
    assertThat(fail.getRun().getFacets().getParent().getRun().getRunId())
        .isEqualTo(complete.getRun().getFacets().getParent().getRun().getRunId());
    assertThat(fail.getRun().getFacets().getErrorMessage().getMessage())
        .isEqualTo(Nightly.REVENUE.error());
  }

  @Test
  void aServerThatFailsInMidRunIsSentOnlyTheRest() {
    server.failAfter(2, 500);
    assertThat(cli.run("export", "openlineage").refusal())
        .contains("HTTP 500")
        .doesNotContain("hunter2");

    server.recover();
    cli.run("check");

    assertThat(posted())
        .extracting(RunEvent::getEventType)
        .containsExactly(START, COMPLETE, START, FAIL);
  }

  @Test
  void aServerThatIsDownIsNamed() {
    server.close();

    assertThat(cli.run("export", "openlineage").refusal())
        .contains(server.url(), "refused the connection");
  }

  @Test
  void aFileGetsEachEventOnceALine() throws IOException {
    cli.run("export", "openlineage", "-o", "out/events.jsonl").text();
    Nightly.add(folder, Builds.of("gold.stock", "night-2", Nightly.START.plusSeconds(60), 10));
    cli.run("export", "openlineage", "-o", "out/events.jsonl").text();

    assertThat(Files.readAllLines(folder.resolve("out/events.jsonl")))
        .map(line -> OpenLineageClientUtils.runEventFromJson(line).getEventType())
        .containsExactly(START, COMPLETE, START, FAIL, START, COMPLETE);
    assertThat(server.requests()).isEmpty();
  }

  @Test
  void aFileThatCannotBeWrittenIsAnError() {
    assertThat(cli.run("export", "openlineage", "-o", "project.yml/events.jsonl").refusal())
        .contains("events.jsonl", "cannot be written");
  }

  private List<RunEvent> posted() {
    return server.requests().stream()
        .map(request -> OpenLineageClientUtils.runEventFromJson(new String(request.body(), UTF_8)))
        .toList();
  }
}
