package dev.havnperf.it.advice;

import java.util.List;
import java.util.Locale;

/**
 * A pipeline that one rule should speak about. Its SQL is the file of its name in {@code
 * src/test/advice}, which {@link Pipeline} describes.
 */
public enum Scenario {
  INCREMENTAL_APPEND("incremental_candidate", "events", 3, Fix.SQL, "created_at"),
  INCREMENTAL_UPSERT("incremental_candidate", "orders", 3, Fix.SQL, "updated_at", "order_id"),
  INCREMENTAL_AGGREGATE("incremental_candidate", "daily_sales", 3, Fix.SQL, "latest day"),
  JOIN_FANOUT("join_fanout", "revenue", 1, Fix.WORDS, "main.orders", "main.rates", "currency"),
  NESTED_LOOP("join_fanout", "hits", 1, Fix.NONE, "main.visits", "main.sections", "pairs"),
  MATERIALIZE_VIEW("materialize_view", "spend", 1, Fix.SQL, "main.bottom", "main.top"),
  UNUSED_TABLE("unused_table", "forgotten", 1, Fix.SQL, "Only recorded connections"),
  SCAN_SMALL_SLICE("scan_small_slice", "last_month", 1, Fix.SQL, "main.events", "Compare ts"),
  ORDER_BY_NON_FINAL("order_by_non_final", "sorted_sales", 1, Fix.SQL, "customer", "main.total"),
  DISTINCT_LARGE("distinct_large", "clicks", 1, Fix.SQL, "main.raw_clicks"),
  UDF_HOT_PATH("udf_hot_path", "shouted", 1, Fix.WORDS, "CREATE MACRO shout"),
  SPILL("spill", "journeys", 1, Fix.SQL, "HASH_JOIN", "main.visits", "memory_limit to"),
  EXACT_COUNT_DISTINCT("exact_count_distinct", "audience", 1, Fix.SQL, "session", "main.visits"),
  MERGE_RANGE("merge_full_scan", "orders", 1, Fix.SQL, "created_at"),
  MERGE_APPEND("merge_full_scan", "events", 3, Fix.WORDS, "no row matched", "append"),
  UNPRUNED_PARTITIONS("unpruned_partitions", "one_week", 1, Fix.WORDS, "filter on month"),
  REPEATED_PARSE("repeated_work", "by_amount", 1, Fix.SQL, "sales.csv", "main.by_shop"),
  REPEATED_SCAN("repeated_work", "channels", 1, Fix.WORDS, "main.sales 3 times"),
  SPLIT_MODEL("split_model", "mart", 1, Fix.SQL, "spend", "returned"),
  INLINE_MODEL("inline_model", "sales", 1, Fix.SQL, "main.raw_sales", "main.by_shop"),
  BAD_ESTIMATE("bad_estimate", "basket_value", 1, Fix.SQL, "main.baskets", "CTE items");

  /** How the advice is followed. */
  public enum Fix {
    /** By running the statements that it gives. */
    SQL,
    /** By statements that were written after its words. */
    WORDS,
    NONE
  }

  private final String rule;
  private final String table;
  private final int runs;
  private final Fix fix;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> mentions;

  Scenario(String rule, String table, int runs, Fix fix, String... mentions) {
    this.rule = rule;
    this.table = table;
    this.runs = runs;
    this.fix = fix;
    this.mentions = List.of(mentions);
  }

  public String rule() {
    return rule;
  }

  public Fix fix() {
    return fix;
  }

  /** The one model that should get the rule's advice. */
  String model() {
    return "main." + table;
  }

  int runs() {
    return runs;
  }

  /** What the advice must say. */
  List<String> mentions() {
    return mentions;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
