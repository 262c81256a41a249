package dev.havnperf.analyzer.cli;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Gives a command that runs until Ctrl+C a moment to close what it has open, journals above all.
 */
final class StopSignal implements AutoCloseable {
  private static final int GRACE_SECONDS = 5;

  private final CountDownLatch signalled = new CountDownLatch(1);
  private final CountDownLatch closed = new CountDownLatch(1);

  /** Waits until the process is told to end, or this thread is interrupted. */
  void await() {
    Runtime.getRuntime().addShutdownHook(new Thread(this::signal, "stop-signal"));
    try {
      signalled.await();
    } catch (InterruptedException e) {
      // The flag stays clear: an interrupted thread could not finish its files.
    }
  }

  /** Lets the process end. */
  @Override
  public void close() {
    closed.countDown();
  }

  private void signal() {
    signalled.countDown();
    try {
      closed.await(GRACE_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
