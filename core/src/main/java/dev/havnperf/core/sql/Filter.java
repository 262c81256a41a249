package dev.havnperf.core.sql;

import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the look of a {@code WHERE} clause says about the rows that pass it. */
enum Filter {
  ALWAYS,
  NEVER,
  /** Every condition is a column equal to, or in a list of, constants or parameters. */
  KEYED,
  OTHER;

  private static final Set<String> NEXT_CLAUSES =
      Set.of(
          "group",
          "having",
          "window",
          "qualify",
          "order",
          "limit",
          "offset",
          "union",
          "except",
          "intersect",
          "returning",
          "select",
          "with");
  private static final Set<String> UNKEYED_WORDS =
      Set.of("select", "from", "or", "not", "between", "like", "ilike", "case");
  private static final Pattern COMPARISON = Pattern.compile("(\\d+)(=|<>|!=)(\\d+)");
  private static final int LONGEST_CONSTANT = 16;

  /** Reads from the token after {@code WHERE} to the end of the clause. */
  static Filter read(Lexer in) {
    Filter all = ALWAYS;
    do {
      all = all.and(condition(in));
    } while (in.accept("and"));
    if (!in.is("or")) {
      return all;
    }
    while (in.accept("or") || in.accept("and")) {
      condition(in);
    }
    return OTHER;
  }

  private Filter and(Filter other) {
    if (this == NEVER || other == NEVER) {
      return NEVER;
    }
    if (this == OTHER || other == OTHER) {
      return OTHER;
    }
    return this == KEYED ? KEYED : other;
  }

  private static Filter condition(Lexer in) {
    StringBuilder spelling = new StringBuilder();
    int depth = 0;
    int equalities = 0;
    int constants = 0;
    boolean keyed = true;
    for (; !in.atEnd(); in.next()) {
      String word = in.word();
      if (depth == 0
          && (in.closes() || in.is("and") || in.is("or") || NEXT_CLAUSES.contains(word))) {
        break;
      }
      depth += in.opens() || in.is("case") ? 1 : 0;
      depth -= in.closes() || (in.is("end") && depth > 0) ? 1 : 0;
      equalities += in.is('=') || in.is("in") ? 1 : 0;
      constants += in.isConstant() ? 1 : 0;
      keyed &= !UNKEYED_WORDS.contains(word) && !in.is('<') && !in.is('>') && !in.is('!');
      if (spelling.length() <= LONGEST_CONSTANT && !in.is('(') && !in.is(')')) {
        spelling.append(word.isEmpty() ? in.text() : word);
      }
    }
    Filter constant = spelling.length() > LONGEST_CONSTANT ? OTHER : constant(spelling.toString());
    if (constant != OTHER) {
      return constant;
    }
    return keyed && equalities > 0 && constants >= equalities ? KEYED : OTHER;
  }

  private static Filter constant(String spelling) {
    if (spelling.equals("true") || spelling.equals("1")) {
      return ALWAYS;
    }
    if (spelling.equals("false") || spelling.equals("0")) {
      return NEVER;
    }
    Matcher comparison = COMPARISON.matcher(spelling);
    if (!comparison.matches()) {
      return OTHER;
    }
    boolean equal = Long.parseLong(comparison.group(1)) == Long.parseLong(comparison.group(3));
    return equal == comparison.group(2).equals("=") ? ALWAYS : NEVER;
  }
}
