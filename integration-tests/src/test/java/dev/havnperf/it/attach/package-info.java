/** The packaged driver and agent in the JVMs, class loaders and tools that users have. */
package dev.havnperf.it.attach;
