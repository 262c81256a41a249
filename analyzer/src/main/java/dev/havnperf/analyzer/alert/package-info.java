/** Tells Slack, a webhook or the log when an incident opens and when it recovers. */
@NullMarked
package dev.havnperf.analyzer.alert;

import org.jspecify.annotations.NullMarked;
