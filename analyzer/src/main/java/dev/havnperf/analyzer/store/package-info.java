/** Reads history folders and warehouses as one queryable history, and compacts the folders. */
@NullMarked
package dev.havnperf.analyzer.store;

import org.jspecify.annotations.NullMarked;
