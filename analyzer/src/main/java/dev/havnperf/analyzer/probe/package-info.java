/** Looks at the data behind a slow build: the keys of a fanned-out join, and a unique key. */
@NullMarked
package dev.havnperf.analyzer.probe;

import org.jspecify.annotations.NullMarked;
