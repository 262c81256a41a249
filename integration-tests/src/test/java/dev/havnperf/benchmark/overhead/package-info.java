/** What the driver and the agent cost an application, beside the bare driver and their peers. */
package dev.havnperf.benchmark.overhead;
