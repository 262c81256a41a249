package dev.havnperf.core.history;

import java.time.Instant;
import java.util.List;

/**
 * Something outside the recorded connections that reads models, such as a dashboard.
 *
 * @param id its name
 */
public record Exposure(String id, List<String> models, Instant at) implements Entry {}
