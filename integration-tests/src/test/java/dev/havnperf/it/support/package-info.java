/** What integration tests and benchmarks share: connections, the packaged jars and forked JVMs. */
package dev.havnperf.it.support;
