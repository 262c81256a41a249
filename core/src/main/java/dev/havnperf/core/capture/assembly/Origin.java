package dev.havnperf.core.capture.assembly;

import dev.havnperf.core.capture.catalog.Catalog;
import dev.havnperf.core.capture.engine.DriverInternals;
import dev.havnperf.core.settings.Settings;

/**
 * The connection that steps come from.
 *
 * @param home the database whose relations are named without it
 */
public record Origin(
    String connection, String home, Settings settings, DriverInternals driver, Catalog catalog) {}
