package dev.havnperf.core.history;

import java.time.Instant;

/**
 * When any statement last read a relation.
 *
 * @param relation its model name
 */
public record RelationRead(String relation, Instant at) implements Entry {
  @Override
  public String id() {
    return relation;
  }
}
