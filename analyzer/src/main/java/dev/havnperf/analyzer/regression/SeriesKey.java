package dev.havnperf.analyzer.regression;

import dev.havnperf.core.history.Acceptance;
import dev.havnperf.core.history.Build;
import dev.havnperf.core.history.Verdict;
import org.jspecify.annotations.Nullable;

/** One model in one warehouse. Builds share a baseline only within one of these. */
record SeriesKey(@Nullable String warehouse, String model) {
  static SeriesKey of(Build build) {
    return new SeriesKey(build.details().warehouse(), build.modelPath());
  }

  static SeriesKey of(Verdict verdict) {
    return new SeriesKey(verdict.warehouse(), verdict.modelPath());
  }

  static SeriesKey of(Acceptance acceptance) {
    return new SeriesKey(acceptance.warehouse(), acceptance.modelPath());
  }

  static SeriesKey of(Creep creep) {
    return new SeriesKey(creep.warehouse(), creep.modelPath());
  }
}
