package dev.havnperf.analyzer.query;

import dev.havnperf.analyzer.store.UnusableInputException;

/** The history has no such model, run or build. */
public final class NotFoundException extends UnusableInputException {
  NotFoundException(String message) {
    super(message);
  }
}
