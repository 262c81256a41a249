package dev.havnperf.analyzer.store;

import java.time.Instant;

/**
 * What a history holds of one model of one warehouse.
 *
 * @param first when its oldest build finished
 * @param last when its newest build finished
 */
public record ModelRecord(
    String warehouse, String model, long builds, Instant first, Instant last) {}
