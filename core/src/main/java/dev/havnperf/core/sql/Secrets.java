package dev.havnperf.core.sql;

import java.util.List;
import java.util.function.Consumer;

/**
 * Removes credentials from text that is not SQL: URLs, paths, connection strings and messages. They
 * are known by their place: a URL's user and query, and the value of a key with a telling name.
 */
public final class Secrets {
  /** Stands where something was removed. */
  public static final String MASK = "***";

  private static final List<String> TELLING_PARTS =
      List.of(
          "password",
          "passwd",
          "passphrase",
          "secret",
          "token",
          "credential",
          "authorization",
          "signature",
          "apikey",
          "accesskey",
          "accountkey",
          "privatekey",
          "encryptionkey",
          "footerkey",
          "keyid",
          "connectionstring",
          "httpheaders",
          "cookie");
  private static final List<String> TELLING_NAMES =
      List.of("pwd", "pass", "sig", "sas", "auth", "dsn", "headers");
  private static final int LONGEST_KEY = 64;

  private Secrets() {}

  /** Whether a property, option or argument of this name is likely to hold a secret. */
  public static boolean isSensitive(String name) {
    String plain = Names.fold(name).replace("_", "").replace("-", "");
    for (String part : TELLING_PARTS) {
      if (plain.contains(part)) {
        return true;
      }
    }
    return TELLING_NAMES.contains(plain);
  }

  /** Any text, such as a log line or a JDBC URL, with its secrets masked. */
  public static String strip(String text) {
    return strip(text, secret -> {});
  }

  /**
   * A file's path or URL as a lasting name: without user and query, which change with every
   * signature.
   */
  public static String location(String path) {
    return strip(path).replace("://" + MASK + "@", "://").replace("?" + MASK, "");
  }

  static String strip(String text, Consumer<String> found) {
    StringBuilder out = new StringBuilder();
    int copied = 0;
    boolean inUrl = false;
    for (int at = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      int from = at + 1;
      int to = from;
      if (text.startsWith("://", at) && !inUrl) {
        inUrl = true;
        from = at + 3;
        to = endOfUser(text, from);
      } else if (c == '?' && inUrl && isQuery(text, from)) {
        to = endOfUrl(text, from);
      } else if ((c == '=' || c == ':') && isSensitive(keyBefore(text, at))) {
        from = skipBlanks(text, from);
        to = c == '=' ? endOfValue(text, from) : endOfHeader(text, at, from);
      } else if (endsUrl(c) || c == ',' || c == ';') {
        inUrl = false;
      }
      if (to > from) {
        found.accept(text.substring(from, to));
        out.append(text, copied, from).append(MASK);
        copied = to;
        at = to - 1;
      }
    }
    return copied == 0 ? text : out.append(text, copied, text.length()).toString();
  }

  /**
   * The last "@" that closes a user and password, else {@code from}. Passwords are often pasted
   * unescaped, so a slash ends the search only where no colon came before it.
   */
  private static int endOfUser(String text, int from) {
    int end = from;
    boolean password = false;
    for (int at = from; at < text.length() && !endsUrl(text.charAt(at)); at++) {
      char c = text.charAt(at);
      if (text.startsWith("://", at) || (c == '/' && (!password || end > from))) {
        break;
      }
      password |= c == ':';
      end = c == '@' ? at : end;
    }
    return end;
  }

  /** A question mark in a path is a glob, as in {@code part-?.parquet}. */
  private static boolean isQuery(String text, int from) {
    int at = from;
    while (at < text.length() && (isKeyPart(text.charAt(at)) || text.charAt(at) == '%')) {
      at++;
    }
    boolean last = at == text.length() || endsUrl(text.charAt(at));
    return last ? at > from : text.charAt(at) == '=' || text.charAt(at) == '&';
  }

  private static int endOfUrl(String text, int from) {
    int at = from;
    while (at < text.length() && !endsUrl(text.charAt(at))) {
      at++;
    }
    return at;
  }

  private static boolean endsUrl(char c) {
    return Lexer.isSpace(c) || c == '\'' || c == '"';
  }

  private static String keyBefore(String text, int separator) {
    int floor = Math.max(0, separator - LONGEST_KEY);
    int end = separator;
    while (end > floor && " \"'".indexOf(text.charAt(end - 1)) >= 0) {
      end--;
    }
    int start = end;
    while (start > floor && isKeyPart(text.charAt(start - 1))) {
      start--;
    }
    return text.substring(start, end);
  }

  private static boolean isKeyPart(char c) {
    return Character.isLetterOrDigit(c) || c == '_' || c == '-';
  }

  private static int skipBlanks(String text, int from) {
    int at = from;
    while (at < text.length() && text.charAt(at) == ' ') {
      at++;
    }
    return at;
  }

  /** After a colon only a quoted value or an HTTP header counts: "Invalid token: x" is prose. */
  private static int endOfHeader(String text, int colon, int from) {
    if (from < text.length() && (text.charAt(from) == '"' || text.charAt(from) == '\'')) {
      return endOfValue(text, from);
    }
    int at = from;
    if (Names.fold(keyBefore(text, colon)).endsWith("authorization")) {
      while (at < text.length() && "\r\n'\"".indexOf(text.charAt(at)) < 0) {
        at++;
      }
    }
    return at;
  }

  private static int endOfValue(String text, int from) {
    char first = from < text.length() ? text.charAt(from) : ' ';
    int at = from;
    if (first == '\'' || first == '"' || first == '{') {
      char close = first == '{' ? '}' : first;
      do {
        at += text.charAt(at) == '\\' ? 2 : 1;
      } while (at < text.length() && text.charAt(at) != close);
      return Math.min(at + 1, text.length());
    }
    while (at < text.length() && !endsUrl(text.charAt(at)) && text.charAt(at) != ';') {
      at++;
    }
    return at;
  }
}
