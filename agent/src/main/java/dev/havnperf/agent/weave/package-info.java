/**
 * Adds a field and a few lines of advice to four of DuckDB's classes as they load. The woven code
 * names only {@code java.*} types, so that it links in any class loader or module.
 */
@NullMarked
package dev.havnperf.agent.weave;

import org.jspecify.annotations.NullMarked;
