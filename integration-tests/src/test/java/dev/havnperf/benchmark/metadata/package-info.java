/** What the metadata cache saves a pipeline that asks the catalog about every model. */
package dev.havnperf.benchmark.metadata;
