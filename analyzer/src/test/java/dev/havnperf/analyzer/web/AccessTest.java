package dev.havnperf.analyzer.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.havnperf.analyzer.cli.Cli;
import dev.havnperf.core.history.AdviceState;
import dev.havnperf.core.settings.Secret;
import dev.havnperf.core.settings.Setting;
import dev.havnperf.core.settings.Settings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AccessTest extends ServedNights {
  private static final String TOKEN = "0123456789abcdef";
  private static final String DISMISS = FANOUT + "'status': 'dismissed'}";
  private static final Access GUARDED = new Access("127.0.0.1", TOKEN, false, List.of());
  private static final Settings METRICS =
      Settings.DEFAULTS.with(Setting.TELEMETRY_PROMETHEUS_ENABLED, true);

  @AfterEach
  void nothingWasWritten() {
    assertThat(history.entries(AdviceState.class)).isEmpty();
  }

  @Test
  void refusesToListenBeyondLoopbackWithoutAGoodToken() {
    Cli cli = Cli.in(folder);

    assertThat(cli.run("serve", "--host", "0.0.0.0").refusal()).contains("--token");
    assertThat(cli.run("serve", "--token", "short").refusal()).contains("16 to 512");
    assertThat(cli.with(Map.of("HAVN_PERF_TOKEN", "short")).run("serve").refusal())
        .contains("16 to 512");
  }

  @Test
  void saysWhenThePortCannotBeHad() {
    Cli cli = Cli.in(folder);

    assertThat(cli.run("serve", "--port", String.valueOf(client.port())).refusal())
        .contains("already in use", "--port");
    assertThat(cli.run("serve", "--port", "70000").refusal()).contains("0 to 65535");
  }

  @ParameterizedTest
  @ValueSource(strings = {"other.example", "localhost.other.example", "127.0.0.1.other.example:80"})
  void answersToNoOtherName(String host) {
    Client other = client.with("Host", host);

    assertThat(other.api("/summary").error(403)).contains("--allow-host");
    assertThat(other.get("/").status()).isEqualTo(403);
    assertThat(other.decide(DISMISS).status()).isEqualTo(403);
  }

  @ParameterizedTest
  @ValueSource(strings = {"https://other.example", "http://127.0.0.1:1", "null"})
  void answersNoOtherSite(String origin) {
    Client other = client.with("Origin", origin);

    assertThat(other.api("/summary").error(403)).contains("other sites");
    assertThat(other.decide(DISMISS).status()).isEqualTo(403);
  }

  @Test
  void letsAnotherSiteLinkToThePageButNotLoadAnAnswer() {
    Client linked = client.with("Sec-Fetch-Site", "cross-site");

    assertThat(linked.get("/").status()).isEqualTo(200);
    assertThat(linked.api("/summary").status()).isEqualTo(403);
  }

  @Test
  void takesNoChangeThatAFormCouldSend() {
    Client.Reply reply =
        client
            .with("Content-Type", "text/plain")
            .send("POST", Api.ROOT + "/advice/state", DISMISS.replace('\'', '"'));

    assertThat(reply.error(415)).contains("application/json");
  }

  @Test
  void answersToTheNameOfAProxyWhetherOrNotItIsPassedOn() {
    Access proxied = new Access("127.0.0.1", null, false, List.of("Perf.example"));
    try (Site behind = Site.of(history, proxied, Settings.DEFAULTS)) {
      Client browser = behind.client().with("Origin", "https://perf.example");

      assertThat(browser.api("/status").status()).isEqualTo(200);
      assertThat(browser.with("Host", "perf.example").api("/status").status()).isEqualTo(200);
    }
  }

  @Test
  void withATokenGivesNothingRecordedToThoseWithoutIt() {
    try (Site guarded = Site.of(history, GUARDED, METRICS)) {
      Client stranger = guarded.client();
      for (Api.Route route : Api.routes(guarded.live(), GUARDED)) {
        String path = Api.ROOT + route.path().replaceAll("[{}]", "");
        assertThat(stranger.send(route.method().name(), path, "").error(401)).contains("Bearer");
      }
      assertThat(stranger.get("/metrics").status()).isEqualTo(401);
      assertThat(stranger.get("/").body()).contains("<main").doesNotContain(Nights.SALES);
      assertThat(bearer(stranger, TOKEN + "0").api("/status").status()).isEqualTo(401);
      assertThat(bearer(stranger, TOKEN).api("/status").status()).isEqualTo(200);
      assertThat(bearer(stranger, TOKEN).get("/metrics").status()).isEqualTo(200);
    }
  }

  @Test
  void servesMetricsOnlyWhereEnabledAndTheirTokenOpensNothingElse() {
    Settings scraped =
        METRICS.with(Setting.TELEMETRY_PROMETHEUS_TOKEN, Optional.of(new Secret("scraper")));
    try (Site guarded = Site.of(history, GUARDED, scraped)) {
      Client scraper = bearer(guarded.client(), "scraper");

      assertThat(scraper.get("/metrics").body())
          .contains("havn_perf_regressions_total{model=\"gold.sales\"} 1");
      assertThat(scraper.api("/status").status()).isEqualTo(401);
      assertThat(guarded.client().get("/metrics").status()).isEqualTo(401);
    }
    assertThat(client.get("/metrics").error(404)).contains("telemetry.prometheus.enabled");
  }

  @Test
  void readOnlyGivesNoWritePermissionEvenWithTheToken() {
    Access readOnly = new Access("127.0.0.1", TOKEN, true, List.of());
    try (Site shown = Site.of(history, readOnly, Settings.DEFAULTS)) {
      Client reader = bearer(shown.client(), TOKEN);

      assertThat(reader.api("/status").json().path("writable").asBoolean(true)).isFalse();
      assertThat(reader.decide(DISMISS).error(403)).contains("--read-only");
    }
  }

  @Test
  void letsThePageRunOnlyItsOwnScriptsAndBeFramedByNobody() {
    assertThat(client.get("/").head())
        .contains("default-src 'none'", "script-src 'nonce-", "frame-ancestors 'none'", "nosniff")
        .doesNotContain("unsafe", "Access-Control-Allow");
  }

  private static Client bearer(Client client, String token) {
    return client.with("Authorization", "Bearer " + token);
  }
}
