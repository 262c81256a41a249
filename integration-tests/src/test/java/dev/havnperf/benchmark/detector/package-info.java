/** Real builds with planted causes and harmless changes, judged by both regression rules. */
package dev.havnperf.benchmark.detector;
