package dev.havnperf.analyzer.export;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A run as a whole: from its first build's start to its last one's end. */
record RunOutline(
    String id,
    @Nullable String label,
    Instant startedAt,
    Instant finishedAt,
    long builds,
    long failures) {}
