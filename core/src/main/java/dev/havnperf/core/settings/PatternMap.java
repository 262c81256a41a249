package dev.havnperf.core.settings;

import java.util.List;
import java.util.Optional;

/** A value for each model pattern, such as an alias or a time budget. */
public record PatternMap<V>(List<Rule<V>> rules) {

  /** One pattern and its value. */
  public record Rule<V>(ModelPattern pattern, V value) {
    @Override
    public String toString() {
      return pattern + ": " + value;
    }
  }

  public PatternMap {
    rules = List.copyOf(rules);
  }

  /** The value of the matching pattern that spells out most; among equals, the first. */
  public Optional<V> find(String model) {
    Rule<V> best = null;
    for (Rule<V> rule : rules) {
      if (rule.pattern().matches(model)
          && (best == null || rule.pattern().specificity() > best.pattern().specificity())) {
        best = rule;
      }
    }
    return best == null ? Optional.empty() : Optional.of(best.value());
  }

  @Override
  public String toString() {
    return rules.toString();
  }
}
