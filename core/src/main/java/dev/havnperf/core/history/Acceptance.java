package dev.havnperf.core.history;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A user's word that a model's slowdown is intended.
 *
 * @param baselineFrom builds that finished before this are no baseline for later ones
 */
public record Acceptance(
    String id,
    @Nullable String warehouse,
    String modelPath,
    Instant baselineFrom,
    @Nullable String acceptedBy,
    Instant at)
    implements Entry {}
