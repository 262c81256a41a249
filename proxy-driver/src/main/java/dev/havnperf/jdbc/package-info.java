/** The drivers and the data source that applications name: the module's whole public API. */
@NullMarked
package dev.havnperf.jdbc;

import org.jspecify.annotations.NullMarked;
