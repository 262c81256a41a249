package dev.havnperf.analyzer.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnitsTest {
  @ParameterizedTest
  @CsvSource({
    ", –",
    "0, 0 ms",
    "0.01, <0.1 ms",
    "0.44, 0.4 ms",
    "999.4, 999 ms",
    "999.6, 1.0 s",
    "59960, 1m 00s",
    "3599600, 1h 00m",
    "-1500, -1.5 s"
  })
  void aDurationThatRoundsUpTakesTheNextUnit(Double millis, String text) {
    assertThat(Units.duration(millis)).isEqualTo(text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"|–|–", "0|0|0 B", "9999|9,999|10 KB", "999600|1M|1 MB", "1234567890|1.23B|1.23 GB"})
  void countsAndSizesKeepThreeDigits(Long amount, String count, String size) {
    assertThat(Units.count(amount)).isEqualTo(count);
    assertThat(Units.bytes(amount)).isEqualTo(size);
  }

  @Test
  void figuresReadTheSameInEveryLocale() {
    Locale before = Locale.getDefault();
    Locale.setDefault(Locale.GERMANY);
    try {
      assertThat(Units.duration(1500) + " " + Units.exact(1500)).isEqualTo("1.5 s 1,500");
    } finally {
      Locale.setDefault(before);
    }
  }
}
