/** Explains how long a run took: its critical path, its slack, and what more workers would gain. */
@NullMarked
package dev.havnperf.analyzer.schedule;

import org.jspecify.annotations.NullMarked;
