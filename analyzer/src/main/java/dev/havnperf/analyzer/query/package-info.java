/** The views of a history that the command line, its JSON and the web page all share. */
@NullMarked
package dev.havnperf.analyzer.query;

import org.jspecify.annotations.NullMarked;
