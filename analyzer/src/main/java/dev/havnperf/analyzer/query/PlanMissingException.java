package dev.havnperf.analyzer.query;

import dev.havnperf.analyzer.store.UnusableInputException;

/** A build exists, but its plan was never captured or has since been dropped. */
public final class PlanMissingException extends UnusableInputException {
  PlanMissingException(String message) {
    super(message);
  }
}
