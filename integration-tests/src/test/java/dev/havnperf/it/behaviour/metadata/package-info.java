/** The metadata cache gives the bare driver's answers, with fewer reads of the catalog. */
package dev.havnperf.it.behaviour.metadata;
