/** Figures in human units, and the pieces that terminal output is made of. */
@NullMarked
package dev.havnperf.analyzer.text;

import org.jspecify.annotations.NullMarked;
