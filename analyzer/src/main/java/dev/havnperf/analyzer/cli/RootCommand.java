package dev.havnperf.analyzer.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

@Command(name = "havn-perf")
final class RootCommand implements Runnable {
  private final Invocation invocation;

  @Mixin private final SharedOptions options = new SharedOptions();

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      order = 200,
      description = "Show this help.")
  boolean help;

  RootCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  Invocation invocation() {
    return invocation;
  }

  SharedOptions options() {
    return options;
  }

  @Override
  public void run() {
    try (dev.havnperf.analyzer.store.History history = options.openHistory()) {
      options.printJson(options.views(history).runs(null, 20));
    }
  }
}
