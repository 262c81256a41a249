package dev.havnperf.core.settings;

/** Which builds are profiled: {@code capture_plans} of true, sampled or false. */
public enum PlanCapture {
  ALWAYS,
  SAMPLED,
  NEVER
}
