package dev.havnperf.core.capture.catalog;

import dev.havnperf.core.capture.engine.EngineConfig;
import dev.havnperf.core.sql.Relation;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A database's permanent relations: read once a run, and then kept current from the statements that
 * go by. It can be out of date, so nothing that the application sees may rest on it. Thread-safe.
 */
public final class Catalog {
  private static final int MAX_DEPARTED = 10_000;

  private static final String QUERY =
      """
      SELECT database_name, schema_name, table_name, estimated_size, NULL
      FROM system.main.duckdb_tables() WHERE NOT internal AND NOT temporary
      UNION ALL
      SELECT database_name, schema_name, view_name, NULL, sql
      FROM system.main.duckdb_views() WHERE NOT internal AND NOT temporary
      """;

  private final Map<Relation, Known> relations = new ConcurrentHashMap<>();
  private final Map<String, Relation> lastOfName = new ConcurrentHashMap<>();
  private final Map<Relation, Size> departed = new ConcurrentHashMap<>();
  private volatile boolean loaded;
  private volatile boolean mayHoldGhosts;

  public boolean isLoaded() {
    return loaded;
  }

  /** Adds what DuckDB lists to what statements have shown. Returns whether it asked. */
  public boolean load(Connection side, EngineConfig config) throws SQLException {
    boolean first = !loaded;
    loaded = true;
    // The listing cannot leave out an attached server or lake, and would go to the network for it.
    if (!first || !config.nativeCatalogs().containsAll(config.catalogs())) {
      return false;
    }
    try (Statement statement = side.createStatement();
        ResultSet rows = statement.executeQuery(QUERY)) {
      while (rows.next()) {
        Relation relation = new Relation(rows.getString(1), rows.getString(2), rows.getString(3));
        String sql = rows.getString(5);
        Known listed =
            sql != null ? Known.view(sql) : Known.table(new Size(rows.getLong(4), false));
        relations.merge(relation, listed, Catalog::seenOverListed);
        lastOfName.putIfAbsent(relation.name(), relation);
      }
    }
    return true;
  }

  private static Known seenOverListed(Known seen, Known listed) {
    Size size = listed.size();
    return seen.size() == null && size != null && size.rows() > 0 ? seen.withSize(size) : seen;
  }

  /** Forgets everything, at the end of a run. */
  public void clear() {
    loaded = false;
    mayHoldGhosts = false;
    relations.clear();
    lastOfName.clear();
    departed.clear();
  }

  /** A statement may have removed relations without naming them. */
  public void suspectGhosts() {
    mayHoldGhosts = true;
  }

  public boolean mayHoldGhosts() {
    return mayHoldGhosts;
  }

  @Nullable Known get(Relation relation) {
    return relations.get(relation);
  }

  void put(Relation relation, @Nullable Known known) {
    if (known != null) {
      relations.put(relation, known);
      lastOfName.put(relation.name(), relation);
      departed.remove(relation);
      return;
    }
    Known removed = relations.remove(relation);
    lastOfName.remove(relation.name(), relation);
    if (removed != null && removed.size() != null && departed.size() < MAX_DEPARTED) {
      departed.put(relation, removed.size());
    }
  }

  /** The size of the table of this name, or of the one that last had it. */
  public @Nullable Size lastSize(Relation relation) {
    Known known = relations.get(relation);
    if (known == null) {
      return departed.get(relation);
    }
    return known.emptied() ? known.formerSize() : known.size();
  }

  /** A relation of this name in any schema. */
  @Nullable Relation anyNamed(String name) {
    return lastOfName.get(name);
  }
}
