package dev.havnperf.core.capture;

import dev.havnperf.core.capture.assembly.Kind;
import dev.havnperf.core.capture.catalog.Input;
import dev.havnperf.core.capture.catalog.ModelNames;
import dev.havnperf.core.history.ModelState;
import dev.havnperf.core.settings.Setting;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/** Decides which of one connection's statements are profiled. Not thread-safe. */
final class Sampler {
  /** A regression can only be explained against an earlier plan. */
  private static final int FIRST_PLANS = 3;

  private final Link link;
  private final DoubleSupplier random;
  private @Nullable String unfinishedModel;
  private boolean chosen;

  Sampler(Link link, DoubleSupplier random) {
    this.link = link;
    this.random = random;
  }

  boolean wantsPlan(Subject subject) {
    if (!subject.kind().isHeavy()
        || new ModelNames(link.settings).isExcluded(subject.target().path(), subject.model())) {
      return false;
    }
    return switch (link.settings.get(Setting.CAPTURE_PLANS)) {
      case ALWAYS -> true;
      case NEVER -> false;
      case SAMPLED -> sample(subject);
    };
  }

  /** The statements of one build share a draw, or its figures would add up only some of them. */
  private boolean sample(Subject subject) {
    if (!subject.model().equals(unfinishedModel)) {
      ModelState state = link.history().ledger().state(subject.model());
      chosen =
          state.plans() < FIRST_PLANS
              || state.wantsPlan()
              || random.getAsDouble() < link.settings.get(Setting.SAMPLE_RATE);
    }
    boolean prepares =
        subject.target().stagingName() != null
            || subject.kind() == Kind.DELETE
            || (subject.kind() == Kind.UPDATE
                && subject.inputs().stream().anyMatch(Input::isStaging));
    unfinishedModel = prepares ? subject.model() : null;
    return chosen;
  }
}
