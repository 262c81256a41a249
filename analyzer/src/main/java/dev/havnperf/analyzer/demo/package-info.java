/** A small shop's pipeline, run for real through the driver so that there is history to look at. */
@NullMarked
package dev.havnperf.analyzer.demo;

import org.jspecify.annotations.NullMarked;
