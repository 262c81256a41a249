/** Decides whether a run passes: regressions, open incidents, failed builds and time budgets. */
@NullMarked
package dev.havnperf.analyzer.gate;

import org.jspecify.annotations.NullMarked;
