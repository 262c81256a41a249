/** The little that the recorder says inside an application. */
@NullMarked
package dev.havnperf.core.log;

import org.jspecify.annotations.NullMarked;
