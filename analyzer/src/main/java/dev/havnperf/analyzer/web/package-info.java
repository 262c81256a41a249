/** The Performance page, the HTTP API behind it, and the same page as a report in one file. */
@NullMarked
package dev.havnperf.analyzer.web;

import org.jspecify.annotations.NullMarked;
