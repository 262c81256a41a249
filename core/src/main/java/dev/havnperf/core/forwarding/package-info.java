/** JDBC forwarding that the driver's wrappers and the metadata cache's results both build on. */
@NullMarked
package dev.havnperf.core.forwarding;

import org.jspecify.annotations.NullMarked;
