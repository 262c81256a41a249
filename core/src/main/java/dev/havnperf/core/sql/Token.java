package dev.havnperf.core.sql;

/** The kinds of token that the {@link Lexer} tells apart. */
enum Token {
  /** A keyword or an unquoted name. */
  WORD,
  QUOTED_NAME,
  STRING,
  NUMBER,
  PARAMETER,
  /** One character of an operator or of punctuation. */
  SYMBOL,
  COMMENT,
  END
}
