/** Holds driver and agent against the bare driver, on random sequences of JDBC calls. */
package dev.havnperf.it.differential;
