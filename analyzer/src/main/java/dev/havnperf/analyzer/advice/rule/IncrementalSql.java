package dev.havnperf.analyzer.advice.rule;

import static java.util.stream.Collectors.joining;

import dev.havnperf.core.sql.Names;
import java.util.List;
import java.util.Optional;

/** Ways to bring a table up to date without rebuilding it, as statements or as a dbt model. */
final class IncrementalSql {
  private IncrementalSql() {}

  static Optional<String> append(Model model, String watermark) {
    if (model.isFromDbt()) {
      return dbtModel(List.of(), watermark, ">");
    }
    return newer(model, watermark)
        .map(rows -> "INSERT INTO %s\n%s;".formatted(Sql.relation(model.relation()), rows));
  }

  static Optional<String> replaceByKey(Model model, String watermark, List<String> key) {
    if (model.isFromDbt()) {
      return dbtModel(key, watermark, ">");
    }
    return newer(model, watermark)
        .map(
            rows ->
                """
                CREATE OR REPLACE TEMP TABLE changed_rows AS
                %1$s;
                DELETE FROM %2$s WHERE (%3$s) IN (SELECT %3$s FROM changed_rows);
                INSERT INTO %2$s SELECT * FROM changed_rows;"""
                    .formatted(rows, Sql.relation(model.relation()), Sql.columns(key)));
  }

  static Optional<String> recomputeLatest(Model model, String period) {
    if (model.isFromDbt()) {
      return dbtModel(List.of(period), period, ">=");
    }
    return Sql.wholeQueryOf(model)
        .map(
            query ->
                """
                SET VARIABLE since = (SELECT max(%2$s) FROM %1$s);
                DELETE FROM %1$s WHERE %2$s >= getvariable('since');
                INSERT INTO %1$s
                SELECT * FROM (
                %3$s
                ) WHERE %2$s >= getvariable('since');"""
                    .formatted(Sql.relation(model.relation()), Sql.column(period), query));
  }

  private static Optional<String> newer(Model model, String watermark) {
    return Sql.wholeQueryOf(model)
        .map(
            query ->
                "SELECT * FROM (\n%1$s\n) WHERE %2$s > (SELECT max(%2$s) FROM %3$s)"
                    .formatted(query, Sql.column(watermark), Sql.relation(model.relation())));
  }

  /** The recorded query is the compiled one, which has lost its {@code ref} calls. */
  private static Optional<String> dbtModel(List<String> key, String watermark, String comparison) {
    String strategy =
        key.isEmpty()
            ? "'append'"
            : key.stream()
                .map(column -> Names.literal(Sql.column(column)))
                .collect(joining(", ", "'delete+insert', unique_key=[", "]"));
    return Optional.of(
        """
        {{ config(materialized='incremental', incremental_strategy=%1$s) }}
        SELECT * FROM (
          -- the model's query
        )
        {%% if is_incremental() %%} WHERE %2$s %3$s (SELECT max(%2$s) FROM {{ this }}) {%% endif %%}"""
            .formatted(strategy, Sql.column(watermark), comparison));
  }
}
