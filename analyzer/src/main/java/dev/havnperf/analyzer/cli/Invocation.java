package dev.havnperf.analyzer.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.havnperf.analyzer.text.Printer;
import java.io.BufferedWriter;
import java.io.Console;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneId;
import java.util.Map;

/**
 * All that a command knows of its surroundings, so that tests can run it in their own JVM.
 *
 * @param out for results
 * @param err for progress, warnings and errors
 * @param workingFolder absolute; relative paths in arguments start from it
 * @param terminal a person is watching {@code out}
 */
public record Invocation(
    PrintWriter out,
    PrintWriter err,
    Path workingFolder,
    Map<String, String> environment,
    Clock clock,
    boolean terminal) {

  private static final int DEFAULT_COLUMNS = 120;

  static Invocation ofThisProcess() {
    return new Invocation(
        utf8(System.out),
        utf8(System.err),
        Path.of("").toAbsolutePath(),
        System.getenv(),
        Clock.system(ZoneId.systemDefault()),
        hasTerminal());
  }

  /** Prints results. */
  public Printer printer() {
    return new Printer(out, colour(), columns(), clock);
  }

  /** Says one line on stderr: progress, or something that the user should know. */
  public void note(String message) {
    new Printer(err, false, Printer.UNLIMITED, clock).line(message);
    err.flush();
  }

  /** A path as the user would type it here. */
  public String display(Path path) {
    return path.startsWith(workingFolder) && !path.equals(workingFolder)
        ? workingFolder.relativize(path).toString()
        : path.toString();
  }

  boolean colour() {
    return terminal
        && environment.getOrDefault("NO_COLOR", "").isEmpty()
        && !"dumb".equals(environment.get("TERM"));
  }

  private int columns() {
    if (!terminal) {
      return Printer.UNLIMITED;
    }
    String columns =
        environment.getOrDefault("COLUMNS", System.getProperty("havnperf.columns", ""));
    return columns.matches("[1-9]\\d{1,2}")
        ? Math.max(40, Integer.parseInt(columns))
        : DEFAULT_COLUMNS;
  }

  private static PrintWriter utf8(OutputStream stream) {
    return new PrintWriter(new BufferedWriter(new OutputStreamWriter(stream, UTF_8)), true);
  }

  /** Java 22 to 24 have a console even for a pipe, and a method that Java 17 lacks to tell. */
  @SuppressWarnings("SystemConsoleNull")
  private static boolean hasTerminal() {
    Console console = System.console();
    try {
      return console != null && (Boolean) Console.class.getMethod("isTerminal").invoke(console);
    } catch (ReflectiveOperationException e) {
      return true;
    }
  }
}
