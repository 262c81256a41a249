package dev.havnperf.core.plan;

/** The generations of DuckDB whose profiles mean different things by the same figure. */
enum Engine {
  V1_4,
  V1_5,
  V2;

  /** From {@code v1.4.4} or {@code 1.4.4.0}. What cannot be read is trusted least. */
  static Engine of(String version) {
    String number = version.startsWith("v") ? version.substring(1) : version;
    if (number.startsWith("1.5")) {
      return V1_5;
    }
    return !number.isEmpty() && number.charAt(0) >= '2' && number.charAt(0) <= '9' ? V2 : V1_4;
  }
}
