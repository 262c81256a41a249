package dev.havnperf.analyzer.cli;

import static java.util.stream.Collectors.joining;

import java.util.stream.Stream;

/** Spells the commands that output suggests, so that a pasted name stays a name. */
public final class Shell {
  private Shell() {}

  /** {@code havn-perf} with these arguments. */
  public static String command(Stream<String> arguments) {
    // The launcher says how it was called, since a clone's ./havn-perf is not on the PATH.
    String launcher = System.getProperty("havnperf.command", "havn-perf");
    return Stream.concat(Stream.of(launcher), arguments).map(Shell::quote).collect(joining(" "));
  }

  public static String quote(String word) {
    return word.matches("[\\p{L}\\p{N}_./:=@,+-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
