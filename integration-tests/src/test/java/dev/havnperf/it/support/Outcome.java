package dev.havnperf.it.support;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;

/** How a forked JVM ended, and what it printed. */
public record Outcome(int exitCode, String out, String err) {
  /** Fails, showing all output, unless the exit code is 0. */
  public Outcome succeeded() {
    if (exitCode != 0) {
      throw new AssertionError("Exit code " + exitCode + "\n" + out + err);
    }
    return this;
  }

  /** The standard output of a successful run, as JSON. */
  public JsonNode json() {
    try {
      return new ObjectMapper().readTree(succeeded().out());
    } catch (JsonProcessingException e) {
      throw new AssertionError("Not JSON:\n" + out + err, e);
    }
  }
}
