package dev.havnperf.analyzer.compare;

import dev.havnperf.analyzer.compare.Comparison.ColumnMatch;
import dev.havnperf.analyzer.compare.Comparison.Mismatch;
import dev.havnperf.analyzer.compare.Comparison.Side;
import dev.havnperf.analyzer.compare.SharedColumn.Column;
import dev.havnperf.analyzer.store.UnusableInputException;
import dev.havnperf.analyzer.store.Workspace;
import java.sql.Array;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs one comparison. No data but the counts and examples ever leaves DuckDB. */
public final class Comparer {
  private static final int SLICES = 16;

  private final CompareRequest request;
  private final Connection connection;

  private Comparer(CompareRequest request, Connection connection) {
    this.request = request;
    this.connection = connection;
  }

  /**
   * Compares the two sides, holding the warehouse read-only meanwhile.
   *
   * @throws UnusableInputException if a side cannot be read or the key does not fit
   */
  public static Comparison compare(CompareRequest request, Consumer<String> progress) {
    try {
      return inSlices(request, 1);
    } catch (SQLException e) {
      if (!isOutOfMemory(e)) {
        throw failure(request, e);
      }
    }
    // DuckDB spills, but each thread first holds a fixed number of rows, however wide they are.
    progress.accept("the rows are too wide for the memory; comparing in " + SLICES + " passes");
    try {
      return inSlices(request, SLICES);
    } catch (SQLException e) {
      throw failure(request, e);
    }
  }

  private static Comparison inSlices(CompareRequest request, int slices) throws SQLException {
    try (Workspace workspace = Workspace.open(request.warehouse(), request.memoryLimit())) {
      return new Comparer(request, workspace.connection()).run(slices);
    }
  }

  private static UnusableInputException failure(CompareRequest request, SQLException e) {
    return new UnusableInputException(
        "cannot compare %s with %s: %s%s"
            .formatted(
                request.a().name(),
                request.b().name(),
                Workspace.cause(e),
                isOutOfMemory(e)
                    ? "; raise --memory-limit, or compare views of fewer columns"
                    : ""));
  }

  private static boolean isOutOfMemory(SQLException e) {
    return Workspace.cause(e).contains("Out of Memory Error");
  }

  private Comparison run(int slices) throws SQLException {
    Schemas schemas = Schemas.match(describe(request.a()), describe(request.b()));
    List<SharedColumn> key = schemas.key(request.key());
    long rowsA = counts("SELECT count(*) FROM " + request.a().sql())[0];
    long rowsB = counts("SELECT count(*) FROM " + request.b().sql())[0];
    if (schemas.shared().isEmpty()) {
      Side a = new Side(request.a().name(), rowsA, 0, rowsA, List.of());
      Side b = new Side(request.b().name(), rowsB, 0, rowsB, List.of());
      return comparison(schemas, key, a, b, 0, List.of());
    }

    RowQueries queries = new RowQueries(request, schemas.shared(), key);
    try (Statement statement = connection.createStatement()) {
      for (int slice = 0; slice < slices; slice++) {
        statement.execute(queries.cancelIdenticalRows(slice, slices));
      }
      long[] duplicates = counts(queries.duplicates());
      try (ResultSet figures = statement.executeQuery(queries.differences())) {
        figures.next();
        Side a = side(request.a(), rowsA, duplicates[0], figures, "only_a");
        Side b = side(request.b(), rowsB, duplicates[1], figures, "only_b");
        List<ColumnMatch> columns = new ArrayList<>();
        for (SharedColumn column : queries.values()) {
          columns.add(columnMatch(column, rowsA - a.onlyHere(), figures));
        }
        return comparison(schemas, key, a, b, figures.getLong("changed"), columns);
      }
    }
  }

  private Comparison comparison(
      Schemas schemas,
      List<SharedColumn> key,
      Side a,
      Side b,
      long changed,
      List<ColumnMatch> columns) {
    return new Comparison(
        a,
        b,
        key.stream().map(SharedColumn::name).toList(),
        request.tolerance(),
        schemas.differences(),
        schemas.orderDiffers(),
        schemas.shared().stream().map(SharedColumn::name).toList(),
        a.rows() - a.onlyHere() - changed,
        changed,
        columns);
  }

  private List<Column> describe(Operand operand) {
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery("DESCRIBE SELECT * FROM " + operand.sql())) {
      List<Column> columns = new ArrayList<>();
      while (rows.next()) {
        columns.add(new Column(rows.getString("column_name"), rows.getString("column_type")));
      }
      return columns;
    } catch (SQLException e) {
      throw new UnusableInputException(
          "cannot read %s as a table, a view or Parquet: %s"
              .formatted(operand.name(), Workspace.cause(e)));
    }
  }

  /** The one row of a query of counts. A sum over no rows is 0. */
  private long[] counts(String sql) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery(sql)) {
      row.next();
      long[] counts = new long[row.getMetaData().getColumnCount()];
      for (int i = 0; i < counts.length; i++) {
        counts[i] = row.getLong(i + 1);
      }
      return counts;
    }
  }

  private static Side side(
      Operand operand, long rows, long duplicates, ResultSet figures, String figure)
      throws SQLException {
    return new Side(
        operand.name(), rows, duplicates, figures.getLong(figure), examples(figures, figure));
  }

  private static ColumnMatch columnMatch(SharedColumn column, long paired, ResultSet figures)
      throws SQLException {
    long mismatches = figures.getLong(column.alias());
    List<Mismatch> examples =
        examples(figures, column.alias()).stream()
            .map(shown -> new Mismatch(shown.subList(2, shown.size()), shown.get(0), shown.get(1)))
            .toList();
    return new ColumnMatch(column.name(), paired - mismatches, mismatches, examples);
  }

  private static List<List<@Nullable String>> examples(ResultSet figures, String figure)
      throws SQLException {
    List<List<@Nullable String>> examples = new ArrayList<>();
    if (figures.getObject(figure + "_examples") instanceof Array rows) {
      for (Object row : (Object[]) rows.getArray()) {
        Object[] values = (Object[]) ((Array) row).getArray();
        examples.add(Arrays.stream(values).map(String.class::cast).toList());
      }
    }
    return examples;
  }
}
