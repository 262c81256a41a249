package dev.havnperf.analyzer.cli;

import dev.havnperf.analyzer.store.History;
import dev.havnperf.core.settings.Durations;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.RunLast;
import picocli.CommandLine.TypeConversionException;

/** Starts {@code havn-perf}. */
public final class Main {
  /** The exit code of {@code check} and {@code compare} when they found something. */
  public static final int GATE_FAILED = 1;

  /** The exit code for wrong usage or unusable input. */
  public static final int UNUSABLE = 2;

  private Main() {}

  public static void main(String[] args) {
    if (Commands.readsHistory(List.of(args))) {
      History.preload();
    }
    System.exit(run(Invocation.ofThisProcess(), args));
  }

  /** Runs one command line and returns its exit code. */
  public static int run(Invocation invocation, String... args) {
    try {
      List<String> words = new ArrayList<>(List.of(args));
      if (words.indexOf("help") == 0) {
        words.remove(0);
        words.add("--help");
      }
      return commandLine(invocation, words).execute(words.toArray(String[]::new));
    } catch (OutOfMemoryError | LinkageError | StackOverflowError e) {
      // Uncaught, it would exit with 1, which a CI job takes for a failed gate.
      return Errors.report(e, invocation);
    } finally {
      invocation.out().flush();
      invocation.err().flush();
    }
  }

  private static CommandLine commandLine(Invocation invocation, List<String> args) {
    CommandLine root = new CommandLine(new RootCommand(invocation));
    Commands.addTo(root, args);
    // Each of these reaches only the commands that have been added by now.
    return root.registerConverter(Path.class, invocation.workingFolder()::resolve)
        .registerConverter(Duration.class, Main::duration)
        .setExpandAtFiles(false)
        .setAllowSubcommandsAsOptionParameters(true)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setUsageHelpWidth(100)
        .setUsageHelpLongOptionsMaxWidth(26)
        .setOut(invocation.out())
        .setErr(invocation.err())
        .setColorScheme(Help.defaultColorScheme(invocation.colour() ? Help.Ansi.ON : Help.Ansi.OFF))
        .setExecutionStrategy(Main::execute)
        .setParameterExceptionHandler((e, arguments) -> Errors.reportUsage(e, invocation))
        .setExecutionExceptionHandler((e, command, parsed) -> Errors.report(e, invocation));
  }

  private static int execute(ParseResult parsed) {
    List<String> misplaced = ((RootCommand) parsed.commandSpec().userObject()).viewArguments();
    if (parsed.hasSubcommand() && !misplaced.isEmpty()) {
      CommandSpec command = parsed.subcommand().commandSpec();
      throw new ParameterException(
          command.commandLine(), misplaced.get(0) + " cannot stand before " + command.name());
    }
    return new RunLast().execute(parsed);
  }

  private static Duration duration(String text) {
    try {
      return Durations.parse(text);
    } catch (IllegalArgumentException e) {
      throw new TypeConversionException(e.getMessage());
    }
  }
}
