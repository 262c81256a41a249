package dev.havnperf.core.sql;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A cursor over the tokens of SQL text, by DuckDB's lexical rules. Moving it allocates nothing. It
 * starts before the first token. Not thread-safe.
 */
final class Lexer {
  private final String sql;
  private final int limit;
  private Token token = Token.END;
  private int start;
  private int end;
  private boolean terminated = true;
  private boolean afterEscapeString;
  private boolean doubtful;

  Lexer(String sql) {
    this(sql, 0, sql.length());
  }

  Lexer(String sql, int from, int limit) {
    this.sql = sql;
    this.limit = limit;
    this.start = from;
    this.end = from;
  }

  Token token() {
    return token;
  }

  int start() {
    return start;
  }

  int end() {
    return end;
  }

  boolean atEnd() {
    return token == Token.END;
  }

  /**
   * Whether something read so far was unterminated, or is read differently by DuckDB's versions.
   */
  boolean doubtful() {
    return doubtful;
  }

  /** Moves to the next token that is no comment; false at the end. */
  boolean next() {
    while (nextOrComment() && token == Token.COMMENT) {}
    return token != Token.END;
  }

  /** Moves to the next token or comment; false at the end. */
  boolean nextOrComment() {
    int at = end;
    while (at < limit && isSpace(sql.charAt(at))) {
      at++;
    }
    start = at;
    terminated = true;
    if (at == limit) {
      token = Token.END;
      end = at;
      return false;
    }
    scan(sql.charAt(at), charAt(at + 1));
    if (token != Token.COMMENT && token != Token.STRING) {
      afterEscapeString = false;
    }
    return true;
  }

  /** A second cursor, on the token after this one. */
  Lexer peek() {
    Lexer ahead = new Lexer(sql, end, limit);
    ahead.next();
    return ahead;
  }

  boolean is(char symbol) {
    return token == Token.SYMBOL && sql.charAt(start) == symbol;
  }

  /** Whether the token is this keyword, which is given in lower case. */
  boolean is(String keyword) {
    return token == Token.WORD && end - start == keyword.length() && spells(start, keyword);
  }

  /** Whether the token is this folded name, quoted or not. */
  boolean names(String name) {
    return token == Token.QUOTED_NAME
        ? end - start == name.length() + 2 && spells(start + 1, name)
        : is(name);
  }

  /** Whether the token is the first character of this operator. */
  boolean isOperator(String operator) {
    return token == Token.SYMBOL && spells(start, operator);
  }

  boolean opens() {
    return is('(') || is('[') || is('{');
  }

  boolean closes() {
    return is(')') || is(']') || is('}');
  }

  boolean isLiteral() {
    return token == Token.STRING || token == Token.NUMBER;
  }

  /** Whether the token is a literal, a truth value or a parameter. */
  boolean isConstant() {
    return isLiteral() || token == Token.PARAMETER || is("true") || is("false");
  }

  /** Whether the token can stand for a name; DuckDB takes a string in most such places. */
  boolean isName() {
    return token == Token.WORD || token == Token.QUOTED_NAME || token == Token.STRING;
  }

  boolean accept(char symbol) {
    boolean found = is(symbol);
    if (found) {
      next();
    }
    return found;
  }

  boolean accept(String keyword) {
    boolean found = is(keyword);
    if (found) {
      next();
    }
    return found;
  }

  /** Moves past two keywords if both are there. */
  boolean accept(String first, String second) {
    return is(first) && peek().is(second) && accept(first) && accept(second);
  }

  /** From an opening bracket, moves past the one that closes it; otherwise moves one token. */
  void skip() {
    int depth = 0;
    do {
      if (token == Token.SYMBOL) {
        depth += opens() ? 1 : closes() ? -1 : 0;
      }
    } while (next() && depth > 0);
  }

  /** Moves past a dotted name and returns it; null if there is none, or versions disagree on it. */
  @Nullable RelationName relationName() {
    List<String> parts = new ArrayList<>(3);
    do {
      if (!isName() || hasEscapes()) {
        return null;
      }
      parts.add(value());
      next();
    } while (accept('.'));
    return new RelationName(parts);
  }

  /** The folded keyword or unquoted name; empty for any other token. */
  String word() {
    return token == Token.WORD ? Names.fold(text()) : "";
  }

  String name() {
    return Names.fold(value());
  }

  String text() {
    return sql.substring(start, end);
  }

  /** What the token stands for: a string or quoted name without its quotes, else its text. */
  String value() {
    if (token != Token.STRING && token != Token.QUOTED_NAME) {
      return text();
    }
    String body = sql.substring(bodyStart(), bodyEnd());
    return switch (sql.charAt(start)) {
      case '$' -> body;
      case '"' -> body.replace("\"\"", "\"");
      case '`' -> body.replace("``", "`");
      default -> body.replace("''", "'");
    };
  }

  /** Whether {@link #value} still holds backslash escapes. */
  boolean hasEscapes() {
    return token == Token.STRING
        && Names.fold(sql.charAt(start)) == 'e'
        && text().indexOf('\\') >= 0;
  }

  /** Where the content of a string or quoted name begins. */
  int bodyStart() {
    char first = sql.charAt(start);
    return first == '$' ? sql.indexOf('$', start + 1) + 1 : start + (isLetter(first) ? 2 : 1);
  }

  /** Where the content of a string or quoted name ends. */
  int bodyEnd() {
    return !terminated ? end : end - (sql.charAt(start) == '$' ? bodyStart() - start : 1);
  }

  private void scan(char first, char second) {
    if (isLetter(first)) {
      if (second == '\'' && "eEnNxXbB".indexOf(first) >= 0) {
        string(start + 2, first == 'e' || first == 'E');
      } else {
        emit(Token.WORD, endOfWord(start + 1, true));
      }
    } else if (isDigit(first) || (first == '.' && isDigit(second))) {
      emit(Token.NUMBER, endOfNumber());
    } else if (first == '\'') {
      string(start + 1, false);
    } else if (first == '"' || first == '`') {
      doubtful |= first == '`';
      emit(Token.QUOTED_NAME, endOfQuoted(start + 1, first, false));
    } else if (first == '-' && second == '-') {
      emit(Token.COMMENT, endOfLine());
    } else if (first == '/' && second == '*') {
      emit(Token.COMMENT, endOfBlockComment());
    } else if (first == '$') {
      dollar(second);
    } else if (first == '?') {
      emit(Token.PARAMETER, endOfDigits(start + 1));
    } else {
      emit(Token.SYMBOL, start + 1);
    }
  }

  private void emit(Token kind, int tokenEnd) {
    token = kind;
    end = tokenEnd;
  }

  private void string(int body, boolean escapes) {
    // A string that continues an E'' string on the next line has escapes on 1.x and none on 2.0.
    doubtful |= afterEscapeString;
    afterEscapeString = escapes;
    emit(Token.STRING, endOfQuoted(body, '\'', escapes));
  }

  private void dollar(char second) {
    int tagEnd = endOfWord(start + 1, false);
    if (isDigit(second)) {
      emit(Token.PARAMETER, endOfDigits(start + 1));
    } else if (charAt(tagEnd) == '$') {
      emit(Token.STRING, endOfDollarQuoted(tagEnd + 1));
    } else {
      emit(tagEnd > start + 1 ? Token.PARAMETER : Token.SYMBOL, tagEnd);
    }
  }

  /** Linear, as a comparison that starts at one dollar sign ends at the next. */
  private int endOfDollarQuoted(int body) {
    int length = body - start;
    for (int at = body; at <= limit - length; at++) {
      if (sql.charAt(at) == '$' && sql.regionMatches(at, sql, start, length)) {
        return at + length;
      }
    }
    return unterminated();
  }

  private int endOfQuoted(int body, char quote, boolean escapes) {
    int at = body;
    while (at < limit) {
      char c = sql.charAt(at);
      if (c == quote && charAt(at + 1) != quote) {
        return at + 1;
      }
      at += c == quote || (escapes && c == '\\') ? 2 : 1;
    }
    return unterminated();
  }

  private int endOfBlockComment() {
    int depth = 1;
    int at = start + 2;
    while (at < limit && depth > 0) {
      int change = spells(at, "*/") ? -1 : spells(at, "/*") ? 1 : 0;
      depth += change;
      at += change == 0 ? 1 : 2;
    }
    return depth == 0 ? at : unterminated();
  }

  private int unterminated() {
    terminated = false;
    doubtful = true;
    return limit;
  }

  private int endOfLine() {
    int at = start;
    while (at < limit && sql.charAt(at) != '\n' && sql.charAt(at) != '\r') {
      at++;
    }
    return at;
  }

  private int endOfWord(int from, boolean withDollars) {
    int at = from;
    while (at < limit) {
      char c = sql.charAt(at);
      if (!isLetter(c) && !isDigit(c) && !(withDollars && c == '$')) {
        break;
      }
      at++;
    }
    return at;
  }

  private int endOfNumber() {
    int at = endOfDigits(start);
    if (charAt(at) == '.') {
      at = endOfDigits(at + 1);
    }
    if (Names.fold(charAt(at)) == 'e') {
      int exponent = charAt(at + 1) == '+' || charAt(at + 1) == '-' ? at + 2 : at + 1;
      if (isDigit(charAt(exponent))) {
        at = endOfDigits(exponent);
      }
    }
    return at;
  }

  private int endOfDigits(int from) {
    int at = from;
    while (isDigit(charAt(at)) || (charAt(at) == '_' && at > from && isDigit(charAt(at + 1)))) {
      at++;
    }
    return at;
  }

  private boolean spells(int from, String lowerCase) {
    for (int i = 0; i < lowerCase.length(); i++) {
      if (Names.fold(charAt(from + i)) != lowerCase.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  private char charAt(int at) {
    return at < limit ? sql.charAt(at) : '\0';
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private static boolean isLetter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || (c > 127 && !isSpace(c));
  }

  static boolean isSpace(char c) {
    return c < 128 ? c == ' ' || (c >= '\t' && c <= '\r') : UnicodeSpaces.contains(c);
  }
}
