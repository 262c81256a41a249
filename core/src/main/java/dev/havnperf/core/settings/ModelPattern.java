package dev.havnperf.core.settings;

import java.util.Locale;

/**
 * A glob over model names, blind to case: {@code *} is any text, dots included, and {@code ?} is
 * one character.
 */
public record ModelPattern(String glob) {

  public ModelPattern {
    glob = glob.toLowerCase(Locale.ROOT);
  }

  public boolean matches(String model) {
    String name = model.toLowerCase(Locale.ROOT);
    int inGlob = 0;
    int inName = 0;
    // Only the latest star ever has to take more text, so no pattern takes exponential time.
    int afterStar = -1;
    int starTookUpTo = 0;
    while (inName < name.length()) {
      int wanted = inGlob < glob.length() ? glob.charAt(inGlob) : -1;
      if (wanted == '*') {
        afterStar = ++inGlob;
        starTookUpTo = inName;
      } else if (wanted == '?') {
        inGlob++;
        inName = name.offsetByCodePoints(inName, 1);
      } else if (wanted == name.charAt(inName)) {
        inGlob++;
        inName++;
      } else if (afterStar >= 0) {
        inGlob = afterStar;
        inName = ++starTookUpTo;
      } else {
        return false;
      }
    }
    while (inGlob < glob.length() && glob.charAt(inGlob) == '*') {
      inGlob++;
    }
    return inGlob == glob.length();
  }

  /** Higher for a pattern that spells out more; highest for an exact name. */
  int specificity() {
    int literals = glob.replace("*", "").replace("?", "").length();
    return literals == glob.length() ? Integer.MAX_VALUE : literals;
  }

  @Override
  public String toString() {
    return glob;
  }
}
