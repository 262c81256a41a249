/** Shows whether two tables or Parquet files hold the same data. All work is done by DuckDB. */
@NullMarked
package dev.havnperf.analyzer.compare;

import org.jspecify.annotations.NullMarked;
