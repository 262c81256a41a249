/** What is recorded about a pipeline, and the folder of journals that holds it. */
@NullMarked
package dev.havnperf.core.history;

import org.jspecify.annotations.NullMarked;
