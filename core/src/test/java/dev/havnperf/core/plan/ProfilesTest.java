package dev.havnperf.core.plan;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.havnperf.core.history.Json;
import java.io.IOException;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Limits and odd input. Real profiles of each DuckDB version are in the integration tests. */
class ProfilesTest {
  @ParameterizedTest
  @ValueSource(strings = {"{\"result\": \"error\"}", "{\"children\": []}", "{}", "[]", ""})
  void noPlanIsNoProfile(String json) {
    assertThat(Profiles.parse(json, "v2.0.0", UnaryOperator.identity())).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"MARKER", "{\"operator\": [{\"type\": MARKER", "{\"operator\": [{"})
  void brokenJsonIsRefusedWithoutQuotingIt(String json) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Profiles.parse(json, "v2.0.0", UnaryOperator.identity()))
        .withMessageNotContaining("MARKER")
        .withNoCause();
  }

  @Test
  void figuresThatAreMissingOrWrappedAroundAreUnknown() {
    Profile profile =
        parse("{\"type\": \"TABLE_SCAN\", \"intermediate_rows\": 18446744073709551615}");

    assertThat(profile.rowsProduced()).isNull();
    assertThat(profile.rowsScanned()).isNull();
    assertThat(profile.bytesRead()).isNull();
    assertThat(profile.topOperators()).isEmpty();
  }

  @Test
  void aWidePlanKeepsItsCostliestBranchesAndAllItsTime() {
    String scans = IntStream.rangeClosed(1, 2000).mapToObj(i -> scan(i)).collect(joining(","));

    Profile profile = parse(operator("UNION", scans));

    List<PlanNode> kept = profile.plan().children();
    assertThat(kept).hasSize(PlanTrimmer.MAX_OPERATORS);
    assertThat(kept.get(0).operator()).isEqualTo("OMITTED");
    assertThat(kept.get(kept.size() - 1).table()).isEqualTo("main.t2000");
    assertThat(kept.stream().mapToDouble(PlanNode::actualTimeMs).sum())
        .isCloseTo(2000 * 2001 / 2.0, within(0.01));
    assertThat(profile.scans()).hasSize(2000);
    assertThat(profile.rowsScanned()).isEqualTo(20_000);
  }

  @Test
  void aDeepPlanIsCutToWhatHistoryCanReadBack() throws IOException {
    Profile profile = parse(chain(Profiles.MAX_READABLE_DEPTH - 1));

    assertThat(profile.plan().walk()).hasSize(PlanTrimmer.MAX_DEPTH);
    assertThat(profile.topOperators().get(0).table()).isEqualTo("main.t5");
    assertThat(Json.MAPPER.readValue(Json.write(profile.plan()), PlanNode.class))
        .isEqualTo(profile.plan());
    assertThatIllegalArgumentException().isThrownBy(() -> parse(chain(5000)));
  }

  @Test
  void textsAreScrubbedWholeBeforeTheyAreCut() {
    String secret = "'" + "MARKER".repeat(100) + "'";
    String columns = IntStream.range(0, 500).mapToObj(i -> "\"c" + i + "\"").collect(joining(","));
    String json =
        """
        {"operator": [{"type": "TABLE_SCAN", "extra_info": {"Function": "READ_CSV",
          "Filters": "key = %s AND %s", "Projections": [%s], "Scanning Files": "1/7",
          "Filename(s)": "s3://b/f.csv?sig=MARKER, ..."}}]}
        """
            .formatted(secret, "x".repeat(1000), columns);

    Profile profile =
        Profiles.parse(json, "2.0", text -> text.replaceAll("'[^']*'|\\b\\d+", "?")).orElseThrow();

    assertThat(profile.toString()).doesNotContain("MARKER");
    assertThat(profile.plan().detail("Filters").get(0)).hasSize(Details.MAX_TEXT).endsWith("…");
    assertThat(profile.plan().detail("Projections")).endsWith("c15", "… 484 more");
    assertThat(profile.plan().detail("Scanning Files")).containsExactly("1/7");
  }

  private static String chain(int filters) {
    String opening = "{\"type\": \"FILTER\", \"timing\": 0, \"children\": [";
    return opening.repeat(filters) + scan(5) + "]}".repeat(filters);
  }

  private static String operator(String type, String children) {
    return "{\"type\": \"" + type + "\", \"timing\": 0, \"children\": [" + children + "]}";
  }

  private static String scan(int millis) {
    return """
           {"type": "TABLE_SCAN", "timing": %se-3, "intermediate_rows": 10, "rows_scanned": 10,
            "extra_info": {"Table": "memory.main.t%s"}}
           """
        .formatted(millis, millis);
  }

  private static Profile parse(String root) {
    return Profiles.parse("{\"operator\": [" + root + "]}", "v2.0.0", UnaryOperator.identity())
        .orElseThrow();
  }
}
