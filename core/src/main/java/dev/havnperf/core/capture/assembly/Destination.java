package dev.havnperf.core.capture.assembly;

import dev.havnperf.core.history.MirrorScope;
import java.nio.file.Path;

/** Where a connection's builds go and how long they stay. Connections that agree share a ledger. */
public record Destination(
    Path folder, String warehouse, MirrorScope mirror, int retentionDays, int planRetention) {}
