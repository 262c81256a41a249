package dev.havnperf.it.faults;

import dev.havnperf.it.support.Connections;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

/**
 * An application that builds models with names of their own, and prints each one's name once its
 * statement has returned. Arguments: database, name prefix, connections, builds on each.
 */
public final class Pipeline {
  static final String CLOSING = "closing";

  private Pipeline() {}

  public static void main(String[] arguments) throws SQLException {
    int built = 0;
    for (int opened = 0; opened < Integer.parseInt(arguments[2]); opened++) {
      try (Connection connection = Connections.open(arguments[0]);
          Statement statement = connection.createStatement()) {
        for (int i = 0; i < Integer.parseInt(arguments[3]); i++) {
          String model = "main." + arguments[1] + "_" + built++;
          statement.execute("CREATE TABLE " + model + " AS SELECT range AS n FROM range(10)");
          System.out.println(model);
        }
        System.out.println(CLOSING);
      }
    }
  }
}
