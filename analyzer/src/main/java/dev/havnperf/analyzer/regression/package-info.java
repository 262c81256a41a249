/**
 * Finds the builds that got slower and says why: the rule, plan diffs, causes, incidents and creep.
 * Start at {@link dev.havnperf.analyzer.regression.Regressions}.
 */
@NullMarked
package dev.havnperf.analyzer.regression;

import org.jspecify.annotations.NullMarked;
