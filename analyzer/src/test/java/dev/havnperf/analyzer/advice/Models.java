package dev.havnperf.analyzer.advice;

import dev.havnperf.analyzer.store.Builds;
import dev.havnperf.analyzer.store.TestHistory;
import dev.havnperf.core.history.Build;
import dev.havnperf.core.history.Upstream;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** Made-up builds that have SQL and upstreams. */
public final class Models {
  public static final Instant START = TestHistory.NOW.minus(Duration.ofHours(1));

  private Models() {}

  /** A table of the run {@code nightly}, built between two seconds of it on a worker of its own. */
  public static Build table(String name, int from, int to, String query, String... reads) {
    Build build = Builds.of(name, "nightly", START.plusSeconds(from), (to - from) * 1000L);
    return build
        .withDetails(
            build.details().withThread(name).withSql("CREATE TABLE " + name + " AS " + query))
        .withUpstreams(
            Stream.of(reads)
                .map(read -> new Upstream(read, Upstream.Kind.TABLE, true, null, null))
                .toList());
  }

  /** Two models that sort for nothing. The quicker one is on the critical path. */
  public static List<Build> needlessSorts() {
    return List.of(
        table("silver.aside", 0, 60, "FROM raw.a ORDER BY x"),
        table("silver.orders", 0, 40, "FROM raw.orders ORDER BY day"),
        table("gold.aside", 60, 61, "SELECT max(x) FROM silver.aside", "silver.aside"),
        table("gold.revenue", 40, 100, "SELECT sum(x) FROM silver.orders", "silver.orders"));
  }
}
