package dev.havnperf.analyzer.cli;

import java.io.PrintWriter;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "completion",
    header = "Print a completion script for bash and zsh.",
    description = "Load it with: source <(havn-perf completion)")
final class CompletionCommand implements Runnable {
  @SuppressWarnings("NullAway.Init") // picocli sets it.
  @Spec
  private CommandSpec command;

  @Override
  public void run() {
    CommandLine root = command.root().commandLine();
    PrintWriter out = root.getOut();
    // Not println, as a carriage return would break the script.
    out.print(AutoComplete.bash(root.getCommandName(), root) + "\n");
  }
}
