package dev.havnperf.analyzer.advice.shape;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.Period;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.ExtractExpression;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.expression.LongValue;
import net.sf.jsqlparser.expression.StringValue;
import net.sf.jsqlparser.expression.operators.conditional.AndExpression;
import net.sf.jsqlparser.expression.operators.relational.EqualsTo;
import net.sf.jsqlparser.expression.operators.relational.ParenthesedExpressionList;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.statement.select.PlainSelect;

/**
 * A filter that picks a year, month or day through a function of a column, and the range on the raw
 * column that picks the same rows. DuckDB makes that rewrite by itself for casts and {@code
 * date_trunc}.
 */
public record DateFilter(String column, Edit asRange) {

  static List<DateFilter> in(Syntax syntax) {
    List<DateFilter> filters = new ArrayList<>();
    for (PlainSelect select : syntax.all(PlainSelect.class)) {
      List<Part> parts = equalities(select).stream().flatMap(e -> Part.of(e).stream()).toList();
      parts.forEach(part -> part.asFilter(syntax, parts).ifPresent(filters::add));
    }
    return filters;
  }

  private static List<EqualsTo> equalities(PlainSelect select) {
    List<EqualsTo> found = new ArrayList<>();
    Deque<Expression> open = new ArrayDeque<>();
    Optional.ofNullable(select.getWhere()).ifPresent(open::push);
    while (!open.isEmpty()) {
      Expression condition = open.pop();
      if (condition instanceof AndExpression and) {
        open.push(and.getRightExpression());
        open.push(and.getLeftExpression());
      } else if (condition instanceof ParenthesedExpressionList<?> list && list.size() == 1) {
        open.push(list.get(0));
      } else if (condition instanceof EqualsTo equality) {
        found.add(equality);
      }
    }
    return found;
  }

  /**
   * A part of a column's date that is compared with a constant.
   *
   * @param field {@code year}, {@code month}, or a format of {@code strftime}
   */
  private record Part(EqualsTo equality, Column column, String field, String value) {

    static Optional<Part> of(EqualsTo equality) {
      Expression left = equality.getLeftExpression();
      Expression right = equality.getRightExpression();
      if (!(right instanceof StringValue || right instanceof LongValue)) {
        return Optional.empty();
      }
      String value = right instanceof StringValue text ? text.getValue() : right.toString();
      if (left instanceof ExtractExpression extract
          && extract.getExpression() instanceof Column column) {
        return Optional.of(new Part(equality, column, Syntax.name(extract.getName()), value));
      }
      if (!(left instanceof Function call)
          || !Work.isPresent(call.getParameters())
          || !(call.getParameters().get(0) instanceof Column column)) {
        return Optional.empty();
      }
      String field =
          QueryShape.nameOf(call).equals("strftime")
                  && call.getParameters().get(call.getParameters().size() - 1)
                      instanceof StringValue format
              ? format.getValue()
              : QueryShape.nameOf(call);
      return Optional.of(new Part(equality, column, field, value));
    }

    Optional<DateFilter> asFilter(Syntax syntax, List<Part> beside) {
      Optional<String> month =
          beside.stream()
              .filter(part -> part.field.equals("month") && part.sameColumn(this))
              .map(part -> part.value.length() == 1 ? "0" + part.value : part.value)
              .findFirst();
      return switch (field) {
        case "year", "%Y" ->
            month.isPresent()
                ? range(syntax, value + "-" + month.get() + "-01", Period.ofMonths(1))
                : range(syntax, value + "-01-01", Period.ofYears(1));
        case "%Y-%m" -> range(syntax, value + "-01", Period.ofMonths(1));
        case "%Y-%m-%d" -> range(syntax, value, Period.ofDays(1));
        default -> Optional.empty();
      };
    }

    private boolean sameColumn(Part other) {
      return column.toString().equalsIgnoreCase(other.column.toString());
    }

    /** The bounds have no type, so they take the column's, and with it its time zone. */
    private Optional<DateFilter> range(Syntax syntax, String firstDay, Period length) {
      String range;
      try {
        LocalDate from = LocalDate.parse(firstDay);
        String raw = syntax.text(column);
        range = "%s >= '%s' AND %s < '%s'".formatted(raw, from, raw, from.plus(length));
      } catch (DateTimeException noSuchDate) {
        return Optional.empty();
      }
      return syntax
          .span(equality.getLeftExpression())
          .flatMap(
              left ->
                  syntax
                      .span(equality.getRightExpression())
                      .map(right -> syntax.edit(left.from(), right.to(), range)))
          .map(edit -> new DateFilter(Syntax.name(column.getColumnName()), edit));
    }
  }
}
