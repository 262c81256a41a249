/** Says what to change in a model, from recorded history alone, and ranks it by the time saved. */
@NullMarked
package dev.havnperf.analyzer.advice;

import org.jspecify.annotations.NullMarked;
