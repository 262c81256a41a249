package dev.havnperf.core.history;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import java.time.OffsetDateTime;
import org.jspecify.annotations.Nullable;

/**
 * What a user decided about one rule's advice for one model.
 *
 * @param until when a snooze ends
 */
public record AdviceState(
    String modelPath,
    String rule,
    Decision status,
    @Nullable OffsetDateTime until,
    @Nullable String note,
    @Nullable String updatedBy,
    OffsetDateTime updatedAt)
    implements Entry {

  @Override
  public String id() {
    return rule + ":" + modelPath;
  }

  @Override
  public Instant at() {
    return updatedAt.toInstant();
  }

  /** Open advice has no row in {@code _havn.perf_advice_state}. */
  public enum Decision {
    @JsonProperty("open")
    OPEN,
    @JsonProperty("dismissed")
    DISMISSED,
    @JsonProperty("snoozed")
    SNOOZED
  }
}
