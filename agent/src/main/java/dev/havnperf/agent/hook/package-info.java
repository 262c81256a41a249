/**
 * The ordinary code that woven methods call. It hands each call to the same entry points of the
 * recorder as the wrapping driver does.
 */
@NullMarked
package dev.havnperf.agent.hook;

import org.jspecify.annotations.NullMarked;
