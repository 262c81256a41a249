package dev.havnperf.analyzer.cli;

import dev.havnperf.analyzer.store.UnusableInputException;
import dev.havnperf.core.settings.NearNames;
import dev.havnperf.core.settings.SettingsException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns whatever stopped a command into one line on stderr and exit code 2. */
final class Errors {
  private Errors() {}

  static int reportUsage(ParameterException e, Invocation invocation) {
    CommandSpec command = e.getCommandLine().getCommandSpec();
    String cause = String.valueOf(e.getMessage()).replaceFirst("^Error: ", "");
    String fix = "see " + command.qualifiedName() + " --help";
    if (e instanceof UnmatchedArgumentException unmatched && !unmatched.getUnmatched().isEmpty()) {
      // Only the name: what follows a misspelt --set may be a secret.
      String typed = unmatched.getUnmatched().get(0).replaceFirst("(?s)=.*", "");
      cause = (unmatched.isUnknownOption() ? "unknown option " : "unexpected argument ") + typed;
      List<String> near = NearNames.similar(typed, command.optionsMap().keySet());
      if (unmatched.isUnknownOption() && typed.startsWith("--") && !near.isEmpty()) {
        fix = "did you mean " + near.get(0) + "?";
      }
    }
    if (cause.length() > 1 && Character.isLowerCase(cause.charAt(1))) {
      cause = Character.toLowerCase(cause.charAt(0)) + cause.substring(1);
    }
    return fail(cause + "; " + fix, invocation);
  }

  static int report(Throwable failure, Invocation invocation) {
    if (failure instanceof UnusableInputException || failure instanceof SettingsException) {
      return fail(String.valueOf(failure.getMessage()), invocation);
    }
    if (failure instanceof IOException || failure instanceof UncheckedIOException) {
      Throwable cause = failure instanceof IOException ? failure : failure.getCause();
      return fail("cannot read or write a file: " + cause, invocation);
    }
    if (failure instanceof OutOfMemoryError) {
      return fail("out of memory; give Java more, as in JAVA_OPTS=-Xmx2g", invocation);
    }
    int exitCode = fail("internal error; please report it with the trace below", invocation);
    failure.printStackTrace(invocation.err());
    return exitCode;
  }

  private static int fail(String message, Invocation invocation) {
    invocation.note("havn-perf: " + message);
    return Main.UNUSABLE;
  }
}
