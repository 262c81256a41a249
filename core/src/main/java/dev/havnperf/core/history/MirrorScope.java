package dev.havnperf.core.history;

/** Which entries a database's {@code _havn} tables receive. */
public enum MirrorScope {
  /** None: the database is read-only, or mirroring is off. */
  NONE,
  /** Those of this writer: an in-memory database shares its folder with unrelated ones. */
  OWN,
  /** All that are pending for the warehouse, a crashed process's and the analyzer's too. */
  ALL
}
