package dev.havnperf.analyzer.advice.shape;

/** A query whose shape is not to be had. The message is a clause that says why. */
public final class UnreadableQueryException extends Exception {
  UnreadableQueryException(String reason) {
    super(reason);
  }

  UnreadableQueryException(String reason, Throwable cause) {
    super(reason, cause);
  }
}
