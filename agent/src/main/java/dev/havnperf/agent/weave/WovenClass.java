package dev.havnperf.agent.weave;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The classes that are woven, and the methods by which a DuckDB that we know is told. */
enum WovenClass {
  DRIVER("org/duckdb/DuckDBDriver", "connect"),
  CONNECTION("org/duckdb/DuckDBConnection", "duplicate", "getProfilingInformation"),
  STATEMENT("org/duckdb/DuckDBPreparedStatement", "execute", "executeLargeBatch"),
  META_DATA("org/duckdb/DuckDBDatabaseMetaData", "getTables", "getColumns");

  private final String internalName;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> requiredMethods;

  WovenClass(String internalName, String... requiredMethods) {
    this.internalName = internalName;
    this.requiredMethods = List.of(requiredMethods);
  }

  static @Nullable WovenClass named(String internalName) {
    for (WovenClass target : values()) {
      if (target.internalName.equals(internalName)) {
        return target;
      }
    }
    return null;
  }

  String className() {
    return internalName.replace('/', '.');
  }

  List<String> requiredMethods() {
    return requiredMethods;
  }
}
