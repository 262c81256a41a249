package dev.havnperf.analyzer.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.havnperf.analyzer.query.OutputJson;
import dev.havnperf.analyzer.store.TestHistory;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;

/** Runs {@code havn-perf} inside the test's JVM. */
public record Cli(Path folder, Map<String, String> environment, Clock clock, boolean terminal) {

  /** In this working folder, through a pipe, at {@link TestHistory#NOW}. */
  public static Cli in(Path folder) {
    return new Cli(folder, Map.of(), TestHistory.CLOCK, false);
  }

  public Cli with(Map<String, String> variables) {
    return new Cli(folder, variables, clock, terminal);
  }

  public Cli at(Clock time) {
    return new Cli(folder, environment, time, terminal);
  }

  public Cli onTerminal() {
    return new Cli(folder, environment, clock, true);
  }

  public Result run(String... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    Invocation invocation =
        new Invocation(
            new PrintWriter(out), new PrintWriter(err), folder, environment, clock, terminal);
    int exitCode = Main.run(invocation, args);
    return new Result(exitCode, out.toString(), err.toString());
  }

  /** What a command left behind. */
  public record Result(int exitCode, String out, String err) {

    /** The output of a command that must have succeeded. */
    public String text() {
      assertThat(exitCode).as(err).isZero();
      return out;
    }

    /** The output as JSON, whatever the gate's verdict. */
    public JsonNode json() {
      assertThat(exitCode).as(err).isNotEqualTo(Main.UNUSABLE);
      try {
        return OutputJson.MAPPER.readTree(out);
      } catch (JsonProcessingException e) {
        throw new AssertionError(out, e);
      }
    }

    /** The one line of a command that must have refused its input. */
    public String refusal() {
      assertThat(exitCode).as(out).isEqualTo(Main.UNUSABLE);
      assertThat(out).isEmpty();
      assertThat(err).hasLineCount(1);
      return err.strip();
    }
  }
}
