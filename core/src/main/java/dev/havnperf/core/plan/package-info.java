/** Turns DuckDB's profiles into compact plans that read the same on every DuckDB version. */
@NullMarked
package dev.havnperf.core.plan;

import org.jspecify.annotations.NullMarked;
