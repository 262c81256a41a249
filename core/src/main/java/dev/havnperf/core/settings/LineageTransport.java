package dev.havnperf.core.settings;

/** Where OpenLineage events go. */
public enum LineageTransport {
  HTTP,
  FILE
}
