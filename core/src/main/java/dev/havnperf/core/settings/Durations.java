package dev.havnperf.core.settings;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads lengths of time as people write them: {@code 90s}, {@code 1h30m}, {@code 1.5 hours}. */
public final class Durations {
  private static final Pattern PART =
      Pattern.compile("\\G\\s*(\\d{1,9}(?:\\.\\d{1,9})?)\\s*([a-z]+)");

  private Durations() {}

  /**
   * Parses a positive length of time.
   *
   * @throws IllegalArgumentException saying what was expected; a bare number is refused, as it
   *     could mean seconds, minutes or milliseconds
   */
  public static Duration parse(String text) {
    String spelt = text.strip().toLowerCase(Locale.ROOT);
    Matcher part = PART.matcher(spelt);
    Duration total = Duration.ZERO;
    int end = 0;
    while (part.find()) {
      BigDecimal unitMillis = BigDecimal.valueOf(unit(part.group(2)).getDuration().toMillis());
      total = total.plusMillis(new BigDecimal(part.group(1)).multiply(unitMillis).longValue());
      end = part.end();
    }
    if (end < spelt.length() || total.isZero()) {
      throw expectedTime();
    }
    return total;
  }

  private static ChronoUnit unit(String name) {
    return switch (name) {
      case "ms", "millisecond", "milliseconds" -> ChronoUnit.MILLIS;
      case "s", "sec", "secs", "second", "seconds" -> ChronoUnit.SECONDS;
      case "m", "min", "mins", "minute", "minutes" -> ChronoUnit.MINUTES;
      case "h", "hr", "hrs", "hour", "hours" -> ChronoUnit.HOURS;
      case "d", "day", "days" -> ChronoUnit.DAYS;
      case "w", "week", "weeks" -> ChronoUnit.WEEKS;
      default -> throw expectedTime();
    };
  }

  private static IllegalArgumentException expectedTime() {
    return new IllegalArgumentException(
        "expected a time above zero with its unit, such as 90s, 5m or 1h30m");
  }
}
