/**
 * The settings, under one set of names, and the sources that they come from.
 *
 * <p>This package is on the path of every connect and of JVM start. Until a source really names a
 * setting it avoids lambdas and regular expressions, and the YAML library stays unloaded.
 */
@NullMarked
package dev.havnperf.core.settings;

import org.jspecify.annotations.NullMarked;
