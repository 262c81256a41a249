package dev.havnperf.analyzer.advice.shape;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import net.sf.jsqlparser.schema.Table;
import net.sf.jsqlparser.statement.select.ParenthesedSelect;
import net.sf.jsqlparser.statement.select.Select;
import net.sf.jsqlparser.statement.select.WithItem;

/**
 * One of a query's outermost CTEs, which could be a table of its own.
 *
 * @param work what it does itself, apart from the CTEs that it reads
 * @param tables the bare names of the relations that it reads, also through other CTEs
 * @param query gives its rows without the rest of the model
 * @param start where its bracketed body begins in the model's query, up to {@code end}
 */
public record Stage(
    String name, Set<Work> work, Set<String> tables, String query, int start, int end) {

  /** Makes the model read this stage from a table. */
  public Edit readingFrom(String table) {
    return new Edit(start, end, "(SELECT * FROM " + table + ")");
  }

  static List<Stage> in(Syntax syntax, Select query) {
    if (query.getWithItemsList() == null || syntax.tokens.spell(0, "with", "recursive")) {
      return List.of();
    }
    Map<String, Cte> earlier = new LinkedHashMap<>();
    List<Stage> stages = new ArrayList<>();
    for (WithItem<?> item : query.getWithItemsList()) {
      if (!(item.getParenthesedStatement() instanceof ParenthesedSelect body)) {
        return List.of();
      }
      Cte cte = new Cte(new TreeMap<>(), new TreeSet<>());
      cte.definitions.put(stages.size(), definition(syntax, item, body));
      for (Table table : syntax.within(body, Table.class)) {
        String name = Syntax.name(table.getName());
        Cte read = table.getSchemaName() == null ? earlier.get(name) : null;
        if (read == null) {
          cte.tables.add(name);
        } else {
          cte.definitions.putAll(read.definitions);
          cte.tables.addAll(read.tables);
        }
      }
      String name = Syntax.name(item.getAliasName());
      earlier.put(name, cte);
      Syntax.Span span = syntax.span(body).orElseThrow();
      stages.add(
          new Stage(
              name,
              Work.within(syntax, body),
              cte.tables,
              "WITH %s\nSELECT * FROM %s"
                  .formatted(String.join(",\n", cte.definitions.values()), item.getAliasName()),
              syntax.tokens.at(span.from()).start(),
              syntax.tokens.at(span.to() - 1).end()));
    }
    return stages;
  }

  private static String definition(Syntax syntax, WithItem<?> item, ParenthesedSelect body) {
    String columns =
        Work.isPresent(item.getWithItemList())
            ? item.getWithItemList().stream().map(syntax::text).collect(joining(", ", "(", ")"))
            : "";
    return item.getAliasName() + columns + " AS " + syntax.text(body);
  }

  /** The definitions that a CTE needs, by their place in the query, and the tables behind them. */
  private record Cte(Map<Integer, String> definitions, Set<String> tables) {}
}
