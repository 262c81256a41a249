package dev.havnperf.core.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.havnperf.core.log.Warnings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.logging.Logger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecorderSettingsTest {
  @TempDir Path folder;

  private final Logger log = Logger.getLogger(Warnings.LOGGER);
  private final List<String> warnings = new ArrayList<>();

  @BeforeEach
  void listen() {
    log.setFilter(record -> !warnings.add(record.getMessage()));
  }

  @AfterEach
  void stopListening() {
    log.setFilter(null);
  }

  @Test
  void urlBeatsPropertiesBeatsAgentBeatsSystemPropertyBeatsFile() throws IOException {
    write("performance:\n  run_label: file");
    Properties properties = properties(Map.of("havn.run_label", "property"));
    String url = "jdbc:duckdb:";

    assertThat(label(url, null, "")).isEqualTo("file");
    System.setProperty("havn.run_label", "system");
    try {
      assertThat(label(url, null, "")).isEqualTo("system");
      assertThat(label(url, null, "run_label=agent")).isEqualTo("agent");
      assertThat(label(url, properties, "run_label=agent")).isEqualTo("property");
      assertThat(label(url + ";havn.run_label=url", properties, "run_label=agent"))
          .isEqualTo("url");
    } finally {
      System.clearProperty("havn.run_label");
    }
  }

  @Test
  void ourOptionsAreTakenOutWithoutChangingTheCallersProperties() {
    Properties given = properties(Map.of("havn.mirror", false, "threads", "2"));

    ConnectRequest request =
        ConnectRequest.parse("jdbc:duckdb:havn.db; HAVN.run_id = a=b ;memory_limit=1GB;", given);

    assertThat(request.url()).isEqualTo("jdbc:duckdb:havn.db;memory_limit=1GB;");
    assertThat(request.properties()).containsOnlyKeys("threads");
    assertThat(given).hasSize(2);
    Settings settings = Settings.forRecorder(request.options(), Options.NONE, null);
    assertThat(settings.get(Setting.RUN_ID)).contains("a=b");
    assertThat(settings.get(Setting.MIRROR)).isFalse();
  }

  @Test
  void aMalformedOptionFailsTheConnectByNameAlone() {
    assertThatThrownBy(() -> ConnectRequest.parse("jdbc:duckdb:;password=x9;havn.mirror=2", null))
        .hasMessage("URL option 'havn.mirror': expected true or false, not '2'");
    assertThatThrownBy(() -> ConnectRequest.parse("jdbc:duckdb:;havn.mirror", null))
        .hasMessage("URL option 'havn.mirror': expected name=value");
    assertThatThrownBy(() -> ConnectRequest.parse("", properties(Map.of("havn.miror", "on"))))
        .hasMessage("connection property 'havn.miror': no such setting; did you mean mirror?");
  }

  @Test
  void agentArgumentsKeepTheGoodOnesAndNameTheBad() {
    Options options =
        Options.ofAgentArguments(
            "exclude_models=a.*,b.*,sample_rate=7,model_aliases={x_*: x, y_*: y},verbose,mirror=no");

    Settings settings = Settings.forRecorder(Options.NONE, options, null);

    assertThat(settings.get(Setting.EXCLUDE_MODELS).matches("b.t")).isTrue();
    assertThat(settings.get(Setting.MODEL_ALIASES).find("y_1")).contains("y");
    assertThat(settings.get(Setting.MIRROR)).isFalse();
    assertThat(settings.get(Setting.SAMPLE_RATE)).isEqualTo(0.25);
    assertThat(options.problems())
        .satisfiesExactly(
            problem -> assertThat(problem).startsWith("agent argument 'sample_rate'"),
            problem -> assertThat(problem).startsWith("agent argument 'verbose'"));
  }

  @Test
  void aMistakeInTheFileCostsOneWarningAndOnlyThatValue() throws IOException {
    write("performance:\n  sample_rate: lots\n  plan_retention: 3");

    for (int connect = 0; connect < 3; connect++) {
      assertThat(connect().get(Setting.SAMPLE_RATE)).isEqualTo(0.25);
      assertThat(connect().get(Setting.PLAN_RETENTION)).isEqualTo(3);
    }

    assertThat(warnings).singleElement().asString().contains("project.yml", "sample_rate");
  }

  @Test
  void alertsAndTelemetryAreNeverRead() throws IOException {
    write("alerts:\n  webhook_url: http://x\n  channels: nonsense\ntelemetry: ${NOT_SET_ANYWHERE}");

    assertThat(connect().get(Setting.ALERTS_WEBHOOK_URL)).isEmpty();
    assertThat(warnings).isEmpty();
  }

  @Test
  void connectingParsesNoFileThatCannotMatter() throws IOException {
    write("performance:\n  sample_rate: [unclosed");
    Settings settings = connect();

    assertThat(settings.get(Setting.ENABLED)).isTrue();
    assertThat(warnings).isEmpty();
    assertThat(settings.get(Setting.CAPTURE_PLANS)).isEqualTo(PlanCapture.ALWAYS);
    assertThat(warnings).singleElement().asString().contains("not valid YAML");
  }

  @Test
  void anEditedFileAppliesToNewConnectionsOnly() throws IOException {
    write("performance:\n  enabled: on");
    Settings before = connect();
    assertThat(before.get(Setting.ENABLED)).isTrue();

    write("performance:\n  enabled: off");

    assertThat(connect().get(Setting.ENABLED)).isFalse();
    assertThat(before.get(Setting.ENABLED)).isTrue();
  }

  private String label(String url, Properties properties, String agentArguments) {
    return Settings.forRecorder(
            ConnectRequest.parse(url, properties).options(),
            Options.ofAgentArguments(agentArguments),
            folder.resolve("w.duckdb"))
        .get(Setting.RUN_LABEL)
        .orElseThrow();
  }

  private Settings connect() {
    return Settings.forRecorder(Options.NONE, Options.NONE, folder.resolve("w.duckdb"));
  }

  private void write(String text) throws IOException {
    Files.writeString(folder.resolve("project.yml"), text);
  }

  private static Properties properties(Map<String, Object> entries) {
    Properties properties = new Properties();
    properties.putAll(entries);
    return properties;
  }
}
