/** Telemetry from the packaged analyzer, read by real programs. */
package dev.havnperf.it.export;
