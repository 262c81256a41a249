package dev.havnperf.analyzer.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AgentOptionTest {
  private static final Path JAR = Path.of("my cache", "agent.jar");

  @Test
  void keepsSecretsOutOfTheOptionThatEveryJvmPrints() {
    Map<String, String> settings =
        Map.of("alerts.webhook_url", "http://localhost/s3cret", "run_id", "nightly");

    assertThat(AgentOption.of(JAR, settings))
        .isEqualTo("\"-javaagent:" + JAR + "=run_id=nightly\"");
  }

  @Test
  void refusesAValueThatTheAgentWouldCutShort() {
    assertThatThrownBy(() -> AgentOption.of(JAR, Map.of("run_label", "one, two")))
        .hasMessageContaining("two");
  }
}
