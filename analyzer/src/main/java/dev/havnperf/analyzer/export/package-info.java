/**
 * Hands history to other systems: metrics, traces, lineage events and table files. Each client
 * library is named by the classes of its own format alone, so it is loaded only when used.
 */
@NullMarked
package dev.havnperf.analyzer.export;

import org.jspecify.annotations.NullMarked;
