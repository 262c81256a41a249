package dev.havnperf.it.behaviour.metadata;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.util.Arrays;
import java.util.IdentityHashMap;

/** One statement a connection that is prepared now and executed later, among other relations. */
final class KeptStatements {
  private final IdentityHashMap<Connection, PreparedStatement> kept = new IdentityHashMap<>();

  Step prepare(String sql) {
    return Step.doing(
        "keep prepared " + sql,
        connection -> kept.put(connection, connection.prepareStatement(sql)));
  }

  Step execute(String... parameters) {
    return new Step(
        "execute the kept statement " + Arrays.toString(parameters),
        connection ->
            kept.containsKey(connection) ? Step.execute(kept.get(connection), parameters) : "none");
  }
}
