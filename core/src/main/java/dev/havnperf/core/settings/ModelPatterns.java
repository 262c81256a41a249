package dev.havnperf.core.settings;

import java.util.List;

/** The models that a setting lists, by name or pattern. */
public record ModelPatterns(List<ModelPattern> patterns) {

  public ModelPatterns {
    patterns = List.copyOf(patterns);
  }

  public boolean matches(String model) {
    for (ModelPattern pattern : patterns) {
      if (pattern.matches(model)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public String toString() {
    return patterns.toString();
  }
}
