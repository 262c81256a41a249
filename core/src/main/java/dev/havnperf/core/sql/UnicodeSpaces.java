package dev.havnperf.core.sql;

/**
 * The characters that DuckDB turns into plain spaces before it parses, outside quotes. That pass
 * knows neither block comments, escapes nor dollar signs in names, so a quote in one of those makes
 * it take the inside of later quotes for the outside, and the reverse.
 */
final class UnicodeSpaces {
  private UnicodeSpaces() {}

  static boolean contains(char c) {
    return c == 0xA0
        || (c >= 0x2000 && c <= 0x200F)
        || c == 0x202F
        || c == 0x205F
        || c == 0x2060
        || c == 0x3000
        || c == 0xFEFF;
  }

  /** Whether one of them follows a token that may mislead DuckDB's pass. */
  static boolean mayBeMisread(String sql) {
    int last = sql.length() - 1;
    while (last >= 0 && (sql.charAt(last) < 128 || !contains(sql.charAt(last)))) {
      last--;
    }
    Lexer in = new Lexer(sql);
    while (last > 0 && in.nextOrComment() && in.start() < last) {
      if (misleads(in)) {
        return true;
      }
    }
    return false;
  }

  private static boolean misleads(Lexer in) {
    String text = in.text();
    if (!text.startsWith("/*")) {
      return in.hasEscapes() || (in.token() == Token.WORD && text.contains("$"));
    }
    return text.contains("'")
        || text.contains("$")
        || text.contains("--")
        || text.chars().filter(c -> c == '"').count() % 2 == 1;
  }
}
