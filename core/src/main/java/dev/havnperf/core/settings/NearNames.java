package dev.havnperf.core.settings;

import static java.util.Comparator.comparingInt;

import java.util.Collection;
import java.util.List;
import java.util.Locale;

/** Finds the names that someone probably meant. */
public final class NearNames {
  private NearNames() {}

  /** The known names that are a slip of the finger away from what was typed, the nearest first. */
  public static List<String> misspelt(String typed, Collection<String> known) {
    String lower = typed.toLowerCase(Locale.ROOT);
    int allowed = lower.length() < 6 ? 1 : 2;
    return known.stream()
        .filter(name -> Math.abs(name.length() - lower.length()) <= allowed)
        .filter(name -> distance(lower, name) <= allowed)
        .sorted(comparingInt(name -> distance(lower, name)))
        .toList();
  }

  /** As {@link #misspelt}, and also names that were typed in part or under the wrong prefix. */
  public static List<String> similar(String typed, Collection<String> known) {
    String lower = typed.toLowerCase(Locale.ROOT);
    String tail = lastPart(lower);
    return known.stream()
        .filter(
            name ->
                !misspelt(lower, List.of(name)).isEmpty()
                    || !misspelt(tail, List.of(lastPart(name))).isEmpty()
                    || (tail.length() >= 3 && name.contains(tail)))
        .sorted(comparingInt(name -> distance(lower, name)))
        .toList();
  }

  private static String lastPart(String name) {
    return name.substring(name.lastIndexOf('.') + 1);
  }

  /** Edits between two texts, where swapping two neighbours is one edit. */
  private static int distance(String a, String b) {
    int[] beforePrevious = new int[b.length() + 1];
    int[] previous = new int[b.length() + 1];
    for (int j = 0; j <= b.length(); j++) {
      previous[j] = j;
    }
    for (int i = 1; i <= a.length(); i++) {
      int[] row = new int[b.length() + 1];
      row[0] = i;
      for (int j = 1; j <= b.length(); j++) {
        int replaced = previous[j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        row[j] = Math.min(replaced, Math.min(previous[j], row[j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          row[j] = Math.min(row[j], beforePrevious[j - 2] + 1);
        }
      }
      beforePrevious = previous;
      previous = row;
    }
    return previous[b.length()];
  }
}
