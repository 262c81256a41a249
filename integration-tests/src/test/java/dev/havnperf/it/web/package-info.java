/** The page and the report in headless Chromium, served by the packaged analyzer. */
@NullMarked
package dev.havnperf.it.web;

import org.jspecify.annotations.NullMarked;
