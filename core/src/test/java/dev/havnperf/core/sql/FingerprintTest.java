package dev.havnperf.core.sql;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FingerprintTest {
  private static final String QUERY = "SELECT a - 1 FROM t WHERE b IN (1, 2) AND c > 'x'";

  @Test
  void staysTheSameFromReleaseToRelease() {
    assertThat(Fingerprint.of(QUERY)).isEqualTo("645c55880eaa8514");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select \"A\"-2.5e3 /* why */\nfrom T where b in (7) and c > $$y$$;",
        "SELECT a - ? FROM t WHERE b IN (-1, 2, 3) AND c > -4"
      })
  void ignoresLiteralsLayoutAndQuoting(String sql) {
    assertThat(Fingerprint.of(sql)).isEqualTo(Fingerprint.of(QUERY));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT a + 1 FROM t WHERE b IN (1, 2) AND c > 'x'",
        "SELECT a - 1 FROM u WHERE b IN (1, 2) AND c > 'x'",
        "SELECT a - 1 FROM t WHERE b IN (1, d) AND c > 'x'",
        "SELECT a - 1 FROM t WHERE b IN (1, 2) AND c > x"
      })
  void changesWithAnythingElse(String sql) {
    assertThat(Fingerprint.of(sql)).isNotEqualTo(Fingerprint.of(QUERY));
  }

  @Test
  void ignoresWhatTheCallerSaysIsUnstableInAName() {
    assertThat(Fingerprint.of("FROM t_0412", name -> name.replaceAll("_\\d+", "")))
        .isEqualTo(Fingerprint.of("FROM t"));
  }
}
