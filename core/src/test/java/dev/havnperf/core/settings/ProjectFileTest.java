package dev.havnperf.core.settings;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProjectFileTest {
  private static final String CLEAN =
      """
      name: another tool's
      performance:
        mask_literals: true
        retention_days: 30
        run_label: größe
        exclude_models: ["scratch.*"]
        model_aliases: {"gold.orders_*": gold.orders}
        budgets: {run: 30m, models: {"gold.*": 5m}}
      """;

  @TempDir Path folder;

  static Stream<byte[]> savedDifferently() {
    return Stream.of(
        CLEAN.getBytes(UTF_8),
        ("\ufeff" + CLEAN.replace("\n", "\r\n")).getBytes(UTF_8),
        CLEAN.getBytes(UTF_16),
        CLEAN.replace("true", "yes").replace(": 30\n", ": '30'\n").getBytes(UTF_8),
        CLEAN.replace("true", "On  # why not").getBytes(UTF_8),
        ("---\n" + CLEAN + "  advice:\n  run_id: ~\nalerts:\ntelemetry: {}\n").getBytes(UTF_8),
        (CLEAN + "other: !include x.yml\nmore: !!python/object:a.B {}\n").getBytes(UTF_8),
        ("base: &b {retention_days: 30}\n" + CLEAN.replace("retention_days: 30", "<<: *b"))
            .getBytes(UTF_8));
  }

  @ParameterizedTest
  @MethodSource("savedDifferently")
  void readsTheSameHoweverItWasSaved(byte[] content) throws IOException {
    Files.write(folder.resolve("project.yml"), content);

    Settings settings = load(Map.of());

    assertThat(settings.get(Setting.MASK_LITERALS)).isTrue();
    assertThat(settings.get(Setting.RETENTION_DAYS)).isEqualTo(30);
    assertThat(settings.get(Setting.RUN_LABEL)).contains("größe");
    assertThat(settings.get(Setting.RUN_ID)).isEmpty();
    assertThat(settings.get(Setting.EXCLUDE_MODELS).matches("scratch.x")).isTrue();
    assertThat(settings.get(Setting.MODEL_ALIASES).find("gold.orders_1")).contains("gold.orders");
    assertThat(settings.get(Setting.BUDGETS_RUN)).contains(Duration.ofMinutes(30));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "# nothing yet\n", "performance:\n", "alerts:\n  on_success: true"})
  void aFileWithoutOurKeysGivesTheDefaults(String text) throws IOException {
    write(text);

    assertThat(load(Map.of()).visible()).isEqualTo(Settings.DEFAULTS.visible());
  }

  static Stream<Arguments> mistakes() {
    return Stream.of(
        Arguments.of("performance:\n  advice:\n    udf_rows: many", "'advice.udf_rows': expected"),
        Arguments.of("performance:\n  sample_rat: 1", "did you mean sample_rate?"),
        Arguments.of("performance:\n  advise:\n    enabled: no", "did you mean advice?"),
        Arguments.of("performace:\n  enabled: no", "did you mean performance?"),
        Arguments.of("alerts:\n  webook_url: x", "did you mean alerts.webhook_url?"),
        Arguments.of("performance:\n  alerts:\n    channels: log", "belongs at the top level"),
        Arguments.of("performance:\n  mirror: on\n  mirror: off", "'mirror': is given twice"),
        Arguments.of("performance:\n  mirror: [on]", "'mirror': expected a single value"),
        Arguments.of("performance:\n\tmirror: off", "not valid YAML at line 2"),
        Arguments.of("performance: on", "'performance' must hold lines"),
        Arguments.of("- a\n- b", "the file must hold lines"),
        Arguments.of("a: &a [*a]", "aliases included"));
  }

  @ParameterizedTest
  @MethodSource("mistakes")
  void aMistakeNamesFileKeyAndCause(String text, String message) throws IOException {
    write(text);

    assertThatThrownBy(() -> load(Map.of()))
        .isInstanceOf(SettingsException.class)
        .hasMessageStartingWith(folder.resolve("project.yml") + ": ")
        .hasMessageContaining(message)
        .hasMessageNotContaining("\n");
  }

  @Test
  void refusesAFileThatIsTooLargeOrInAnotherEncoding() throws IOException {
    write("#".repeat(ProjectFile.MAX_BYTES + 1));
    assertThatThrownBy(() -> load(Map.of())).hasMessageContaining("larger than 1 MB");

    Files.write(folder.resolve("project.yml"), CLEAN.getBytes(ISO_8859_1));
    assertThatThrownBy(() -> load(Map.of())).hasMessageContaining("save it as UTF-8");
  }

  @Test
  void variablesExpandAndAScalarKeepsItsSpelling() throws IOException {
    write(
        """
        performance:
          warehouse: 007
          run_label: ${STAGE}-${REGION:-eu}
          retention_days: ${DAYS}
        """);

    Settings settings = load(Map.of("STAGE", "$1\\x", "DAYS", "7"));

    assertThat(settings.get(Setting.WAREHOUSE)).contains("007");
    assertThat(settings.get(Setting.RUN_LABEL)).contains("$1\\x-eu");
    assertThat(settings.get(Setting.RETENTION_DAYS)).isEqualTo(7);
  }

  @Test
  void anUnsetVariableFailsOnlyWhatNeedsIt() throws IOException {
    write("alerts:\n  webhook_url: ${HOOK}");

    Settings settings = load(Map.of());

    assertThat(settings.get(Setting.ENABLED)).isTrue();
    assertThatThrownBy(() -> settings.get(Setting.ALERTS_WEBHOOK_URL))
        .hasMessageContaining("'alerts.webhook_url': the environment has no HOOK");
  }

  @Test
  void theFileBesideTheWarehouseWinsAndAnchorsRelativePaths() throws IOException {
    write("performance:\n  retention_days: 1\n  mirror: off");
    Path data = Files.createDirectory(folder.resolve("my data"));
    Files.writeString(data.resolve("project.yml"), "performance:\n  dir: history");

    Settings settings =
        Settings.forAnalyzer(List.of(), null, data.resolve("w.duckdb"), folder, Map.of());

    assertThat(settings.get(Setting.DIR)).contains(data.resolve("history"));
    assertThat(settings.get(Setting.MIRROR)).isTrue();
  }

  @Test
  void aNamedFileMustExist() {
    assertThatThrownBy(
            () -> Settings.forAnalyzer(List.of(), Path.of("ci.yml"), null, folder, Map.of()))
        .hasMessage(folder.resolve("ci.yml") + ": no such file");
  }

  private void write(String text) throws IOException {
    Files.writeString(folder.resolve("project.yml"), text);
  }

  private Settings load(Map<String, String> environment) {
    return Settings.forAnalyzer(List.of(), null, null, folder, environment);
  }
}
