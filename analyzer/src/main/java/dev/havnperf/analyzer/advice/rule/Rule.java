package dev.havnperf.analyzer.advice.rule;

import java.util.Optional;

/** One thing that can be wrong with a model. Rules keep no state. */
public interface Rule {
  /** The name that users dismiss it by. */
  String name();

  /** Looks at a model that costs enough to be worth advice. */
  Optional<Finding> check(Model model, Warehouse warehouse);
}
