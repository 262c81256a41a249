/** The agent's entry point, and all that runs in a JVM that never loads DuckDB. */
@NullMarked
package dev.havnperf.agent;

import org.jspecify.annotations.NullMarked;
