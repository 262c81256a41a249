/** The {@code havn-perf} command: its options, and how each view reads in a terminal. */
@NullMarked
package dev.havnperf.analyzer.cli;

import org.jspecify.annotations.NullMarked;
