package dev.havnperf.analyzer.text;

import org.jspecify.annotations.Nullable;

/** What a piece of text means, which decides its colour on a terminal. */
public enum Style {
  PLAIN(""),
  /** Headings and names. */
  STRONG("1"),
  /** Asides and column titles. */
  FAINT("2"),
  BAD("31"),
  GOOD("32"),
  WARNING("33"),
  /** Commands and SQL to copy, and charts. */
  ACCENT("36");

  private final String code;

  Style(String code) {
    this.code = code;
  }

  /** The parts in this style; those that are {@link Text} with a style already keep theirs. */
  public Text of(@Nullable Object... parts) {
    return Text.join(this, parts);
  }

  String paint(String text) {
    return this == PLAIN || text.isEmpty() ? text : "\u001b[" + code + "m" + text + "\u001b[0m";
  }
}
