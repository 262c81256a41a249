package dev.havnperf.analyzer.store;

/**
 * Wrong usage or input that cannot be used. The message is one line that names the cause and the
 * fix; the command line prints it and exits with 2.
 */
public class UnusableInputException extends RuntimeException {
  public UnusableInputException(String message) {
    super(message);
  }

  public UnusableInputException(String message, Throwable cause) {
    super(message, cause);
  }
}
