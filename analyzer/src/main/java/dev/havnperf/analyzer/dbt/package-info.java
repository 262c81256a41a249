/** Turns what dbt leaves in its target folder into history, whatever warehouse it ran on. */
@NullMarked
package dev.havnperf.analyzer.dbt;

import org.jspecify.annotations.NullMarked;
