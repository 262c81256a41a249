package dev.havnperf.analyzer.cli;

import dev.havnperf.analyzer.gate.CheckReport;
import dev.havnperf.core.history.Build;
import java.util.List;

/**
 * What {@code havn-perf run} prints at its end.
 *
 * @param exitCode the command's
 * @param slowest the run's slowest builds, slowest first
 */
record RunReport(int exitCode, List<Build> slowest, CheckReport check) {}
