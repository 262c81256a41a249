/**
 * The few JDBC methods that matter: those that tell the recorder, and those that lead back to a
 * wrapper. Not an API: the classes are public because tools such as SQLLine call them by
 * reflection.
 */
@NullMarked
package dev.havnperf.jdbc.wrapper;

import org.jspecify.annotations.NullMarked;
