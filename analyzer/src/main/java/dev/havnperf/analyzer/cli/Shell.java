package dev.havnperf.analyzer.cli;

import static java.util.stream.Collectors.joining;

import java.util.stream.Stream;

/** Spells the commands that output suggests, so that a pasted name stays a name. */
public final class Shell {
  private Shell() {}

  /** {@code havn-perf} with these arguments. */
  public static String command(Stream<String> arguments) {
    return Stream.concat(Stream.of("havn-perf"), arguments.map(Shell::quote)).collect(joining(" "));
  }

  public static String quote(String word) {
    return word.matches("[\\p{L}\\p{N}_./:=@,+-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
