package dev.havnperf.core.plan;

import org.jspecify.annotations.Nullable;

/**
 * One of a build's costliest operators. These outlive the plan, which retention drops.
 *
 * @param pct its share of all operator time, from 0 to 100
 */
public record TopOperator(
    String operator, @Nullable String table, double timeMs, @Nullable Long rows, double pct) {}
