/** Runs a command with the agent attached to every JVM that it starts. */
@NullMarked
package dev.havnperf.analyzer.launch;

import org.jspecify.annotations.NullMarked;
