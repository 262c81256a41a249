package dev.havnperf.core.history;

import java.time.Instant;

/**
 * Withdraws a build for good: a staging table that turned out to be part of another model's build.
 *
 * @param id the build's id
 */
public record Retraction(String id, Instant at) implements Entry {}
