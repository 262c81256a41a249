/**
 * The hundreds of JDBC methods that only forward, with no logic. Not an API. A null passes through
 * them wherever JDBC allows one.
 */
@NullMarked
package dev.havnperf.jdbc.forwarding;

import org.jspecify.annotations.NullMarked;
