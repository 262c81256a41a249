package dev.havnperf.analyzer.text;

import java.util.List;

/** Charts that fit into a table's cell. */
public final class Charts {
  private static final String HEIGHTS = "▁▂▃▄▅▆▇█";
  private static final String EIGHTHS = "▏▎▍▌▋▊▉";

  private Charts() {}

  /** One bar a value, on a scale from zero, so that noise looks flat and a doubling stands out. */
  public static String sparkline(List<? extends Number> values) {
    double max = values.stream().mapToDouble(Number::doubleValue).max().orElse(0);
    double mean = values.stream().mapToDouble(Number::doubleValue).average().orElse(0);
    // A steady series sits halfway up, and leaves the top to builds that are out of the ordinary.
    double top = Math.max(max, 2 * mean);
    StringBuilder line = new StringBuilder();
    for (Number value : values) {
      double share = top <= 0 ? 0 : Math.max(0, value.doubleValue()) / top;
      line.append(HEIGHTS.charAt((int) (share * (HEIGHTS.length() - 1) + 0.25)));
    }
    return line.toString();
  }

  /** A bar for a share from 0 to 1, at most {@code width} cells long. */
  public static String bar(double share, int width) {
    int eighths = (int) Math.round(Math.min(1, Math.max(0, share)) * width * 8);
    return "█".repeat(eighths / 8) + (eighths % 8 == 0 ? "" : EIGHTHS.charAt(eighths % 8 - 1));
  }
}
