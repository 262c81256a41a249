package dev.havnperf.analyzer.advice;

import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import dev.havnperf.core.history.AdviceState.Decision;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.time.OffsetDateTime;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one rule says about one model.
 *
 * @param evidence the figures and names behind it, each a number, a text or a list of texts; names
 *     that end in {@code _ms}, {@code _bytes} and {@code _pct} have that unit
 * @param key {@code rule:model}
 * @param sql statements to paste
 * @param caveat how following it could change results; null where it cannot
 * @param estimatedSavingMs build time saved in each run
 * @param runSavingMs how much sooner the model's last run would have ended
 */
@RecordBuilder
public record Advice(
    String rule,
    String model,
    Severity severity,
    String title,
    String explanation,
    String suggestion,
    Map<String, JsonNode> evidence,
    Decision status,
    @Nullable OffsetDateTime snoozedUntil,
    String key,
    @Nullable String sql,
    @Nullable String caveat,
    long estimatedSavingMs,
    long runSavingMs,
    boolean onCriticalPath,
    @Nullable String warehouse)
    implements AdviceBuilder.With {

  static String key(String rule, String model) {
    return rule + ":" + model;
  }

  /** How much is at stake. */
  public enum Severity {
    HIGH,
    MEDIUM,
    LOW;

    /** The spelling in text and JSON. */
    @JsonValue
    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
