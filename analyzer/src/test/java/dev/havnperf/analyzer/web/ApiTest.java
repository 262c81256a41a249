package dev.havnperf.analyzer.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.havnperf.analyzer.cli.Cli;
import dev.havnperf.analyzer.query.Views;
import dev.havnperf.analyzer.store.TestHistory;
import dev.havnperf.core.settings.Settings;
import java.time.Clock;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ApiTest extends ServedNights {

  @ParameterizedTest
  @CsvSource({
    "/summary?days=7&limit=5, --days 7 --limit 5",
    "/models/gold.sales?limit=3, gold.sales --limit 3",
    "/regressions, --regressions",
    "/advice, --advice",
    "/runs?limit=4, --runs --limit 4",
    "/runs/night-7/critical-path, --critical-path",
    "/operations?model=gold.sales&limit=2, ops gold.sales --limit 2",
  })
  void answersAsTheCommandLineDoes(String path, String arguments) {
    JsonNode printed = Cli.in(folder).run((arguments + " --json").split(" ", -1)).json();

    assertThat(printed).isNotEmpty();
    assertThat(client.api(path).json()).isEqualTo(printed);
  }

  @Test
  void ranksModelsByMedianAndFollowsThemOverTime() {
    assertThat(client.api("/slowest?days=&limit=2").json().findValuesAsText("model_path"))
        .containsExactly(Nights.SALES, Nights.ORDERS);
    assertThat(client.api("/trend?models=gold.sales,no.such").json())
        .hasToString("{\"gold.sales\":[1000,1000,1000,1000,1000,1000,9000],\"no.such\":[]}");
  }

  @Test
  void preparedViewsRankAPeriodAsPlainOnesDo() {
    Clock later = Clock.offset(TestHistory.CLOCK, Duration.ofHours(8));
    Views prepared = new Views(history, Settings.DEFAULTS, later);
    prepared.prepare();

    assertThat(prepared.slowest(1, 9))
        .isEqualTo(new Views(history, Settings.DEFAULTS, later).slowest(1, 9))
        .allMatch(model -> model.builds() == 4)
        .hasSize(3);
  }

  @Test
  void givesAnIncidentWithTheRegressionThatOpenedIt() {
    JsonNode incident = client.api("/causes?model=gold.sales").json().at("/incidents/0");

    assertThat(incident.path("state").asText()).isEqualTo("open");
    assertThat(incident.at("/regression/perf_id").asText()).isEqualTo("sales-7");
    assertThat(incident.at("/regression/cause").asText()).isEqualTo("plan_change");
    assertThat(client.api("/causes?model=silver.orders").json().path("incidents")).isEmpty();
  }

  @Test
  void comparesPlansAndSql() {
    JsonNode diff = client.api("/diff?fast=sales-1&slow=sales-7").json();

    assertThat(diff.at("/diff/join_changes/0/after/conditions").asText()).contains("month");
    assertThat(client.api("/sql-diff?fast=sales-1&slow=sales-7").json().path("lines"))
        .map(JsonNode::asText)
        .contains("-JOIN raw.rates USING (day)", "+JOIN raw.rates USING (month)");
  }

  @Test
  void namesAModelsUpstreamsAndReaders() {
    JsonNode lineage = client.api("/models/gold.sales/lineage").json();

    assertThat(lineage.path("upstreams"))
        .map(source -> source.path("name").asText() + " " + source.path("recorded"))
        .containsExactly("raw.rates false", "silver.orders true");
    assertThat(lineage.path("readers").findValuesAsText("name")).containsExactly(Nights.ODD);
  }

  @Test
  void findsAModelWhateverItsNameHolds() {
    String path = "/models/" + Client.encode(Nights.ODD);

    assertThat(client.api(path).json().path("model").asText()).isEqualTo(Nights.ODD);
    assertThat(client.api(path + "/lineage").json().path("upstreams")).hasSize(1);
  }

  @Test
  void dismissesSnoozesAndReopensAdvice() {
    assertThat(client.api("/advice").json().findValuesAsText("rule")).contains("join_fanout");

    client.decide(FANOUT + "'status': 'dismissed', 'note': 'meant'}").json();
    assertThat(client.api("/advice").json().findValuesAsText("rule")).doesNotContain("join_fanout");
    assertThat(client.api("/advice?include_dismissed=true").json().findValuesAsText("status"))
        .contains("dismissed");

    client.decide(FANOUT + "'status': 'snoozed', 'days': 2}").json();
    assertThat(Cli.in(folder).run("--advice", "--all", "--json").json().toString())
        .contains("\"snoozed_until_utc\":\"2026-03-03T12:00:00Z\"");

    client.decide(FANOUT + "'status': 'open'}").json();
    assertThat(client.api("/advice").json().findValuesAsText("rule")).contains("join_fanout");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          /models/gold.sale                     | 404 | did you mean gold.sales
          /builds/nothing                       | 404 | no build
          /runs/nothing/critical-path           | 404 | no run
          /runs/night/critical-path             | 400 | several runs
          /diff?fast=sales-1&slow=nothing       | 404 | no build
          /diff?fast=orders-1&slow=orders-7     | 409 | not profiled
          /diff?fast=sales-1                    | 400 | slow is missing
          /summary?days=0                       | 400 | days must be a whole number from 1 to 3650
          /summary?days=99999999999999999999    | 400 | days must be
          /slowest?limit=-1                     | 400 | limit must be
          /models/gold.sales?limit=501          | 400 | from 1 to 500
          /advice?include_dismissed=perhaps     | 400 | true or false
          /advice/state                         | 405 | Not Allowed
          /nothing                              | 404 | /api/perf/nothing
          /models/%zz                           | 400 | refused
          """)
  void namesTheCauseOfAnError(String path, int status, String cause) {
    assertThat(client.api(path).error(status)).contains(cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'model': 'gold.sales', 'rule': 'nope', 'status': 'dismissed'}                | join_fanout
          {'model': 'gold.sales', 'rule': 'spill', 'status': 'snoozed'}                 | days
          {'model': 'gold.sales', 'rule': 'spill', 'status': 'snoozed', 'days': 99999}  | days
          {'model': 'gold.sales', 'rule': 'spill', 'status': 'snoozed', 'days': 1.5}    | days
          {'model': 'gold.sales', 'rule': 'spill', 'status': 'gone'}                    | status
          {'rule': 'spill', 'status': 'open'}                                           | model
          {'model':                                                                     | not JSON
          []                                                                            | model
          ``                                                                            | model
          """)
  void refusesAWrongChangeOfAdvice(String body, String cause) {
    assertThat(client.decide(body).error(400)).contains(cause);
  }

  @Test
  void boundsTheSizeOfARequest() {
    String note = "x".repeat(33_000);

    assertThat(client.decide(FANOUT + "'status': 'open', 'note': '" + note + "'}").error(413))
        .contains("at most");
    assertThat(client.api("/models/" + "x".repeat(8_200)).error(414)).contains("Too Long");
    assertThat(client.api("/trend?models=" + "a,".repeat(101)).error(400)).contains("at most 100");
  }
}
