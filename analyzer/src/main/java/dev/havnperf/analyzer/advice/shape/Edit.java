package dev.havnperf.analyzer.advice.shape;

import static java.util.Comparator.comparingInt;

import java.util.List;

/** Replaces the characters from {@code start} up to {@code end} of a text. */
public record Edit(int start, int end, String replacement) {

  /** The text after the edits. Of two that overlap, the one that starts first is made. */
  public static String apply(String text, List<Edit> edits) {
    StringBuilder edited = new StringBuilder();
    int copied = 0;
    for (Edit edit : edits.stream().sorted(comparingInt(Edit::start)).toList()) {
      if (edit.start >= copied) {
        edited.append(text, copied, edit.start).append(edit.replacement);
        copied = edit.end;
      }
    }
    return edited.append(text, copied, text.length()).toString();
  }
}
