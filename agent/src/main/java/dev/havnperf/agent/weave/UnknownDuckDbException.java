package dev.havnperf.agent.weave;

/** This DuckDB is not one that the agent was written for. */
final class UnknownDuckDbException extends RuntimeException {
  UnknownDuckDbException(String finding) {
    super(finding + "; it knows versions " + String.join(", ", DuckDbJar.KNOWN_VERSIONS));
  }
}
