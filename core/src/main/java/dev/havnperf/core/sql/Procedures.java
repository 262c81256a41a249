package dev.havnperf.core.sql;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Table functions with side effects, which run from a query just as they do from {@code CALL}. */
final class Procedures {
  private static final List<String> NAMES =
      List.of(
          "checkpoint",
          "force_checkpoint",
          "enable_profiling",
          "disable_profiling",
          "dbgen",
          "dsdgen",
          "sqlite_attach",
          "postgres_attach");

  private Procedures() {}

  static boolean isCalledAt(Lexer in) {
    boolean quoted = in.token() == Token.QUOTED_NAME;
    if (!quoted && (in.token() != Token.WORD || in.end() - in.start() < "dbgen".length())) {
      return false;
    }
    for (int i = 0; i < NAMES.size(); i++) {
      if (in.names(NAMES.get(i))) {
        return in.peek().is('(');
      }
    }
    return false;
  }

  /** What calling the procedure of this name does. */
  static Action action(String name) {
    return switch (name) {
      case "checkpoint", "force_checkpoint" -> new Action.Checkpoint();
      case "enable_profiling", "disable_profiling" -> new Action.Configure(name, null);
      default -> Classifier.UNKNOWN;
    };
  }

  /** What a statement does, given the procedure that it calls, if any. */
  static Action combine(Action statement, @Nullable Action procedure) {
    if (procedure == null || statement.equals(procedure)) {
      return statement;
    }
    if (statement instanceof Action.Read) {
      return procedure;
    }
    // A table may be called "checkpoint"; its list of columns is no call.
    boolean ownName =
        statement instanceof Action.OnRelation on && NAMES.contains(on.target().name());
    return ownName ? statement : Classifier.UNKNOWN;
  }
}
