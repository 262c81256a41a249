package dev.havnperf.core.history;

import java.time.Instant;

/**
 * A note that the analyzer leaves for its next run: how far it has judged, what it has sent.
 *
 * @param id starts with the name of the feature that owns it, as in {@code alert/…}
 */
public record Mark(String id, String value, Instant at) implements Entry {}
