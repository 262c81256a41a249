/** The launcher and the demo, started as a new user starts them. */
package dev.havnperf.it.cli;
